// The marking page. Text from students is set as text; `html` comes cleaned from `prose`.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function render({ model, el }) {
  const menu = make("select"), alert = make("p", { role: "alert", className: "doubt" }), body = make("div");
  const earlier = make("datalist", { id: `comments-${Math.random()}` });
  const cards = new Map();
  let question = "";
  el.className = "cardmath-marking mathjax_ignore tex2jax_ignore";
  el.dataset.lmSuppressShortcuts = true;
  el.append(
    make("label", {}, "Question ", menu),
    make("p", {}, "Enter saves, and goes to the next answer. Tab goes to the comment, where ↓ offers earlier ones. "
      + "Page Up and Page Down move between answers. An emptied mark is withdrawn."),
    alert, body, earlier);
  menu.onchange = () => model.send({ question: menu.value });

  function save(some) {
    const marks = some.map((card) => ({ key: card.key, score: card.score.value, comment: card.comment.value }));
    some.forEach((card) => { card.status.textContent = "Saving…"; card.sent = card.state(); });
    model.send({ question, marks });
  }

  function makeCard(answer, points) {
    const score = make("input", { value: answer.score, size: 4, inputMode: "decimal", autocomplete: "off" });
    const comment = make("input", { value: answer.comment });
    const status = make("span", { role: "status" });
    const card = { key: answer.key, score, comment, status, state: () => [score.value, comment.value].join("\n") };
    const saveIfChanged = () => card.state() !== card.sent && save([card]);
    card.sent = card.state();
    comment.setAttribute("list", earlier.id);
    card.element = make("section", { ariaLabel: answer.who },
      make("b", {}, answer.who),
      answer.html ? make("div", { innerHTML: answer.html }) : make("pre", {}, answer.code),
      make("p", { className: "doubt" }, answer.notes),
      make("div", { className: "fields" },
        make("label", {}, `Mark, out of ${points} `, score),
        make("label", { className: "wide" }, "Comment ", comment), status));
    card.element.onchange = saveIfChanged;
    card.element.onkeydown = (event) => {
      const step = { Enter: 1, PageDown: 1, PageUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      if (event.key === "Enter" && answer.flag) save([card]); else saveIfChanged();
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
    cards.clear();
    const [filled, blank] = [false, true].map((is) =>
      page.answers.filter((answer) => answer.blank === is).map((answer) => makeCard(answer, page.points)));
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
    const marks = page.request.marks;
    alert.textContent = page.error ?? page.warnings.join(" ");
    for (const { key } of page.request.question === question && marks || []) {
      const card = cards.get(key), refusal = page.error ?? page.refused[key];
      card.status.textContent = refusal ?? "Saved";
      card.score.ariaInvalid = Boolean(refusal);
      if (refusal) { card.sent = null; alert.textContent = `${card.element.ariaLabel}: ${refusal}`; }
    }
    if (page.error) return;
    if (!marks) show(page);
    if (menu.length !== page.menu.length) menu.replaceChildren(...page.menu.map(([value]) => make("option", { value })));
    page.menu.forEach(([, text], place) => { menu.options[place].textContent = text; });
    const comments = new Set(page.answers.map((answer) => answer.comment).filter(Boolean));
    earlier.replaceChildren(...[...comments].map((value) => make("option", { value })));
  });
  model.send({});
}

export default { render };
