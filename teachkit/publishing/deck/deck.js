// Deals a lesson's passages out to slides, measuring as it goes. What is too large is split, and only
// what cannot be split is shrunk. Hints, answers and asides hang below the slide that they belong to.

const MOST_WORDS = 70; // of prose on a slide, unless one paragraph has more
const FEW_WORDS = 10; // too few to be given a slide of their own
const SCALES = [2.2, 2, 1.8, 1.7, 1.6, 1.5, 1.4, 1.3, 1.2, 1.1]; // of a drawing, against its size in the notebook
const SHARED_SCALE = 1.6; // a drawing is made no smaller than this for the sake of the text before it
const PAIRED_SCALE = 1.4; // nor than this to stay with its code, a table or another drawing

const slides = document.querySelector(".slides");
const bench = document.body.appendChild(document.createElement("div"));
let heading = document.querySelector("h1").innerHTML;
let label = ""; // the summary of the fold that is being dealt
let stack = null; // a slide and the folds below it
let content = null; // of the slide that still has room
const sheets = [];

function newSlide() {
  const sheet = bench.appendChild(document.createElement("div"));
  sheet.className = label ? "sheet fold" : "sheet";
  sheet.innerHTML = `<h2>${heading}</h2><div class="room"><div class="content"></div></div>`;
  if (label) sheet.firstChild.append(` · ${label}`);
  if (!label || !stack) stack = slides.appendChild(document.createElement("section"));
  sheets.push([sheet, stack]);
  content = sheet.querySelector(".content");
}

function inRoom() {
  const room = content.parentNode;
  return content.getBoundingClientRect().height <= room.clientHeight && room.scrollWidth <= room.clientWidth &&
    [...content.querySelectorAll("math[display=block]")].every((math) => math.scrollWidth <= math.clientWidth + 1);
}

function scaleDrawings(scale) {
  for (const image of content.querySelectorAll("img")) {
    const width = Number(image.getAttribute("width")) || image.naturalWidth;
    image.style.width = `${Math.min(width * scale, content.clientWidth)}px`;
  }
}

// Find the largest scale that fits, with a drawing's words below it or else beside it.
function fits(least) {
  const image = content.querySelector("img");
  if (!image) return inRoom();
  const picture = image.parentNode;
  const alone = picture.matches(".picture") && picture.querySelectorAll("img").length === 1;
  picture.style.setProperty("--rows", picture.children.length - 1);
  for (const scale of SCALES.filter((each) => each >= least)) {
    scaleDrawings(scale);
    for (const beside of alone && picture.children.length > 1 ? [false, true] : [false]) {
      picture.classList.toggle("beside", beside);
      if (inRoom()) return true;
    }
  }
  picture.classList.remove("beside");
  return false;
}

// Put the blocks on the current slide if they fit there.
function tryHere(blocks, least = 0) {
  content.append(...blocks);
  if (fits(least)) return true;
  blocks.forEach((block) => block.remove());
  fits(0);
  return false;
}

// Where a block is best cut: between drawings or tables, or at a blank line, near the middle.
function cut(parts) {
  const indices = [...parts.keys()].slice(1);
  const shown = indices.filter((i) => parts[i].matches("img, table"));
  const between = shown.filter((i) => parts.slice(0, i).some((part) => part.matches("img, table")));
  const seams = [...between, ...indices.filter((i) => parts[i - 1].textContent === "\n")];
  const distance = (i) => Math.abs(i - parts.length / 2);
  return (seams.length ? seams : indices).sort((i, j) => distance(i) - distance(j))[0];
}

// Two blocks that together say the same, or null. Both halves of a table keep its header.
function halves(block) {
  const partsOf = (whole) => {
    const only = whole.matches(".picture") && whole.children.length === 1 ? whole.firstElementChild : whole;
    if (only.matches("table")) return [...(only.tBodies[0]?.rows ?? [])];
    return only.matches(".picture, pre, ul, ol, blockquote") ? [...only.children] : [];
  };
  const parts = partsOf(block);
  if (parts.length < 2) return null;
  const second = block.cloneNode(true);
  const at = cut(parts);
  parts.slice(at).forEach((part) => part.remove());
  partsOf(second).slice(0, at).forEach((part) => part.remove());
  if (block.matches("ol")) second.start = block.start + at;
  return [block, second];
}

// The last resort. A tall drawing first gets the whole height, with the title at its side.
function shrink(block) {
  content.append(block);
  const drawn = block.querySelector("img");
  if (drawn) content.closest(".sheet").classList.add("tall");
  for (let percent = drawn ? 140 : 98; percent >= 30; percent -= 2) {
    if (drawn) scaleDrawings(percent / 100);
    else block.style.zoom = percent / 100;
    if (inRoom()) break;
  }
  content = null;
}

function words(blocks) {
  const prose = blocks.filter((block) => block.matches("p, ul, ol, blockquote"));
  return prose.map((block) => block.textContent).join(" ").split(/\s+/).length;
}

// Place blocks that belong together, on one slide if that can be done.
function place(blocks) {
  if (content?.children.length) {
    const brief = words(blocks) <= FEW_WORDS || words([...content.children, ...blocks]) <= MOST_WORDS;
    if (brief && tryHere(blocks, SHARED_SCALE)) return;
    content = null;
  }
  if (!content) newSlide();
  const several = blocks.length > 1 || blocks[0].querySelectorAll("img, table").length > 1;
  if (tryHere(blocks, several ? PAIRED_SCALE : 0)) return;
  const pieces = blocks.length > 1 ? blocks : halves(blocks[0]);
  if (pieces) pieces.forEach((piece) => place([piece]));
  else shrink(blocks[0]);
}

// A formula or a list stays with the paragraph that leads up to it, and so does the rest of its sentence.
function thoughts(blocks) {
  const found = [];
  for (const block of blocks) {
    const follows = block.matches(".math, ul, ol") || (block.matches("p") && /^[a-z]/.test(block.textContent));
    if (follows && found.length) found.at(-1).push(block);
    else found.push([block]);
  }
  return found;
}

// Take an output's parts out of the notebook's frames, and drop those that are empty.
function unwrap(picture) {
  for (const frame of picture.querySelectorAll("div")) frame.replaceWith(...frame.childNodes);
  for (const empty of picture.querySelectorAll("b:empty, p:empty")) empty.remove();
}

function deal(passage) {
  const kind = passage.dataset.kind;
  const blocks = [...passage.children];
  if (kind === "heading") heading = passage.innerHTML;
  const exercise = /^\s*<p><strong>\d+\. /.test(passage.innerHTML);
  const continues = kind === "cell" || (kind === "text" && !exercise && !content?.querySelector(".code"));
  if (!continues) content = null;
  if (kind === "heading") return;
  label = passage.dataset.label;
  const finished = kind === "fold" || (kind === "cell" && !blocks.at(-1)?.matches(".code"));
  if (kind === "cell") place(blocks);
  else thoughts(blocks).forEach(place);
  if (kind === "fold") {
    const above = sheets.find(([, owner]) => owner === stack)[0];
    const cue = above.querySelector("footer") ?? above.appendChild(document.createElement("footer"));
    cue.append(cue.textContent ? ` · ${label}` : `↓ ${label}`);
  }
  if (finished) content = null;
}

addEventListener("load", () => {
  const passages = document.getElementById("passages");
  passages.querySelectorAll(".picture").forEach(unwrap);
  [...passages.children].forEach(deal);
  for (const [sheet, owner] of sheets) {
    const alone = sheets.filter(([, other]) => other === owner).length === 1;
    (alone ? owner : owner.appendChild(document.createElement("section"))).append(sheet);
  }
  passages.remove();
  bench.remove();
  Reveal.initialize({
    width: 1280, height: 720, margin: 0, minScale: 0.1, maxScale: 4, center: false,
    hash: true, slideNumber: "c/t", transition: "none", scrollActivationWidth: null,
  });
});
