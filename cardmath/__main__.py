from cardmath._cli import main

raise SystemExit(main())
