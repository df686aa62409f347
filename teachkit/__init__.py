"""What any course in notebooks needs: judging, panels, the drill, masters, grading, quizzes and the site.

It knows nothing of any subject. Courses use it through `cardmath`, whose names are the public ones.
"""
