// The marking page. Text from students is set as text; `html` comes cleaned from `prose`.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const PATIENCE = 10000; // milliseconds, after which Python is taken to have stopped
const SILENT = "Python does not answer. If the kernel was restarted, run the cell again";
const STOPPED = `Not saved: ${SILENT} and retype this mark.`;

function render({ model, el }) {
  const menu = make("select"), alert = make("p", { role: "alert", className: "doubt" }), body = make("div");
  const files = make("p", { className: "files" }), earlier = make("datalist", { id: `comments-${Math.random()}` });
  const cards = new Map(), left = new Map(), refusals = new Map(), comments = new Set();
  let question = "", warnings = [], awaited;
  el.className = "cardmath-marking mathjax_ignore tex2jax_ignore";
  el.dataset.lmSuppressShortcuts = true;
  for (const type of ["keydown", "mousedown"]) el.addEventListener(type, (event) => event.stopPropagation());
  el.append(
    make("label", {}, "Question ", menu),
    make("p", {}, "Enter saves, and goes to the next answer. Tab goes to the comment, where ↓ offers earlier ones. "
      + "Page Up and Page Down move between answers. An emptied mark is withdrawn."),
    alert, body, files, earlier);
  menu.onchange = ask;

  // The old answers go at once, and only the last request is shown, so no reply is drawn over typing.
  function ask() {
    const waiting = make("p", { tabIndex: 0 }, "Opening the answers…"); // holds the focus, away from JupyterLab
    setTimeout(() => { waiting.textContent = `${SILENT}.`; }, PATIENCE);
    body.replaceChildren(waiting);
    awaited = Math.random();
    model.send({ question: menu.value, id: awaited });
  }

  // A mark that was not saved is named until it is, whatever else is done meanwhile.
  function report(card, status, refused = false) {
    clearTimeout(card.timer);
    card.status.textContent = status;
    card.score.ariaInvalid = refused;
    card.edited ||= refused;
    if (refused) refusals.set(card.key, `${card.element.ariaLabel}, ${card.question}: ${status}`);
    else if (status === "Saved") refusals.delete(card.key);
    alert.textContent = [...refusals.values(), ...warnings].join(" ");
  }

  function save(some) {
    const marks = some.map((card) => ({ key: card.key, score: card.score.value, comment: card.comment.value }));
    for (const card of some) {
      report(card, "Saving…");
      card.edited = false;
      card.timer = setTimeout(() => report(card, STOPPED, true), PATIENCE);
    }
    files.textContent = "The files are being brought up to date.";
    model.send({ marks });
  }

  function makeCard(answer, { lowest, points }) {
    const score = make("input", { value: answer.score, size: 4, inputMode: "decimal", autocomplete: "off" });
    const comment = make("input", { value: answer.comment });
    const status = make("span", { role: "status" }), flag = make("p", { className: "doubt" }, answer.flag);
    const card = { key: answer.key, question, score, comment, status, flag };
    // Says whether it is safe to move on.
    const submit = (confirming) => {
      const typed = score.value.normalize("NFKC").trim().replace(",", ".").replace("−", "-");
      if (typed && !(typed >= Number(lowest) && typed <= Number(points))) {
        report(card, `Not saved: give a mark from ${lowest} to ${points}.`, true);
        return false;
      }
      if (card.edited || (confirming && flag.textContent && typed)) save([card]);
      return true;
    };
    comment.setAttribute("list", earlier.id);
    card.element = make("section", { ariaLabel: answer.who },
      make("b", {}, answer.who),
      answer.html ? make("div", { innerHTML: answer.html }) : make("pre", {}, answer.code),
      ...answer.pictures.map((src) => make("img", { src, alt: `A picture by ${answer.who}` })),
      make("p", { className: "doubt" }, answer.notes), flag,
      make("div", { className: "fields" },
        make("label", {}, lowest < 0 ? "Marks to add " : `Mark, out of ${points} `, score),
        make("label", { className: "wide" }, lowest < 0 ? "Reason " : "Comment ", comment), status));
    card.element.oninput = () => { card.edited = card.typing = true; };
    card.element.addEventListener("focusout", (event) => {
      if (lowest < 0 && event.relatedTarget === comment) return; // an adjustment waits for its reason
      if (card.typing) submit(false);
      card.typing = false;
    });
    card.element.onkeydown = (event) => {
      const step = { Enter: 1, PageDown: 1, PageUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      if (event.key === "Enter" || card.typing) {
        card.typing = false;
        if (!submit(event.key === "Enter")) return focus(card);
      }
      const open = [...cards.values()].filter((each) => each.score.checkVisibility());
      focus(open[open.indexOf(card) + step]);
    };
    return card;
  }

  function focus(card) {
    (card?.score ?? menu).focus();
    card?.score.select();
    card?.element.scrollIntoView({ block: "nearest" });
  }

  function show(page) {
    question = page.question;
    cards.forEach((card, key) => left.set(key, card));
    cards.clear();
    comments.clear();
    const [filled, blank] = [false, true].map((is) =>
      page.answers.filter((answer) => answer.blank === is).map((answer) => makeCard(answer, page)));
    [...filled, ...blank].forEach((card) => cards.set(card.key, card));
    const zero = make("button", {}, "Give 0 to each unmarked blank");
    zero.onclick = () => save(blank.filter((card) => !card.score.value && (card.score.value = "0")));
    body.replaceChildren(
      make("div", { innerHTML: page.wording }),
      make("div", { className: "model", innerHTML: page.model }),
      make("div", { className: "answers" }, ...filled.map((card) => card.element)),
      ...(blank.length ? [zero, make("details", {}, make("summary", {}, `Blank answers: ${blank.length}`),
        ...blank.map((card) => card.element))] : []));
    if (document.activeElement !== menu) focus(filled.find((card) => !card.score.value));
  }

  model.on("msg:custom", (page) => {
    const marks = page.request?.marks ?? [];
    if (!marks.length) warnings = page.warnings ?? [page.error];
    if (page.published) files.textContent = warnings.length ? "" : "The files are up to date.";
    if (page.request?.id === awaited) {
      if (page.answers) show(page);
      else body.replaceChildren(); // the alert has the reason
    }
    for (const { key } of marks) {
      const card = cards.get(key) ?? left.get(key), refusal = page.error ?? page.refused[key];
      report(card, refusal ?? "Saved", Boolean(refusal));
      if (refusal) continue;
      card.flag.textContent = page.saved[key][1];
      if (!card.score.value && !card.edited) card.score.value = page.saved[key][0];
    }
    alert.textContent = [...refusals.values(), ...warnings].join(" ");
    if (!page.menu) return;
    if (menu.length !== page.menu.length) menu.replaceChildren(...page.menu.map(([value]) => make("option", { value })));
    page.menu.forEach(([, text], place) => { menu.options[place].textContent = text; });
    for (const { comment } of page.answers ?? marks) comments.add(comment);
    earlier.replaceChildren(...[...comments].filter(Boolean).map((value) => make("option", { value })));
  });
  ask();
}

export default { render };
