// Guesses and mastery, kept in this browser as the text of a practice-record.json.
const KEY = `cardmath record ${new URL("..", import.meta.url).pathname}`;
const FORMAT = 2;
const BROUGHT_BACK = "Brought back.";
const justBroughtBack = history.state === BROUGHT_BACK;
if (justBroughtBack) history.replaceState(null, "");
let unsaved = null; // where the browser keeps nothing, it lasts as long as the page

export function read() {
  try { return unsaved ?? localStorage.getItem(KEY); } catch { return null; }
}

// Says whether it will outlast the page.
export function write(text) {
  try { localStorage.setItem(KEY, text); } catch { unsaved = text; }
  return !unsaved;
}

// Of two standings in a topic, the one with more problems behind it is kept.
function merged(text) {
  const theirs = JSON.parse(text), ours = JSON.parse(read() ?? "{}");
  if (theirs.format > FORMAT) throw new Error("it is from a later edition of this course");
  const sound = ({ seen, streak, due }) => [seen, streak, due].every((n) => Number.isInteger(n) && n >= 0 && n < 1e9);
  const tables = [theirs.topics, theirs.memory ?? {}].every((each) => each?.constructor === Object);
  if (!Number.isInteger(theirs.format) || !tables || !Object.values(theirs.topics).every(sound)) throw new TypeError();
  const topics = { ...ours.topics };
  for (const [name, { seen, streak, due, answers }] of Object.entries(theirs.topics)) {
    if (!(topics[name]?.seen > seen)) topics[name] = { seen, streak, due, answers: [answers ?? []].flat() };
  }
  return JSON.stringify({ format: FORMAT, topics, memory: { ...theirs.memory, ...ours.memory } });
}

export function buttons() {
  const box = Object.assign(document.createElement("p"), { className: "record" });
  box.innerHTML = `<button>Download my guesses and mastery</button> <button>Bring them back</button>
    <input type="file" accept=".json" hidden> <span role="status"></span>`;
  const [download, upload, file, status] = box.children;
  if (justBroughtBack) status.textContent = BROUGHT_BACK;
  download.onclick = () => {
    const href = URL.createObjectURL(new Blob([read() ?? JSON.stringify({ format: FORMAT, topics: {} })]));
    Object.assign(document.createElement("a"), { href, download: "practice-record.json" }).click();
  };
  upload.onclick = () => file.click();
  file.onchange = async () => {
    try {
      if (write(merged(await file.files[0].text()))) {
        history.replaceState(BROUGHT_BACK, "");
        location.reload(); // a guess or a drill reads the record when it is made
      } else status.textContent = "Brought back, but this browser keeps it only until you leave the page.";
    } catch (error) {
      status.textContent = `Nothing was changed: ${error.name === "Error" ? error.message : "that is not a practice record"}.`;
    }
    file.value = "";
  };
  return box;
}
