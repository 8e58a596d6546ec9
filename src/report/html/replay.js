// Shows the frames that wardiary has folded and drawn. It knows nothing of any game.

const part = (name) => document.getElementById(`replay-${name}`);
const panel = document.getElementById("replay");
const { pieces, frames, branches, width } = JSON.parse(part("data").textContent);
const paragraphs = [...document.querySelectorAll("main [data-last]")];
// On a wide screen the replay stands beside the story. On a narrow one it covers it. See replay.css.
const beside = matchMedia("(min-width: 1000px)");

let branch = branches[0];
let step = 0;
let opener = null;

const assemble = (places) => places.map((place) => pieces[place]).join("");
const ends = (line) => line.frames.flatMap((frame) => [...frames[frame].linked, frames[frame].last]);

function show(wanted) {
  step = Math.max(0, Math.min(wanted, branch.frames.length - 1));
  const frame = frames[branch.frames[step]];
  panel.dataset.entry = frame.last;
  part("when").textContent = frame.when;
  part("branch").selectedIndex = branches.indexOf(branch);
  part("scrub").max = branch.frames.length - 1;
  part("scrub").value = step;
  part("scrub").setAttribute("aria-valuetext", frame.when);
  part("back").setAttribute("aria-disabled", step === 0);
  part("on").setAttribute("aria-disabled", step === branch.frames.length - 1);
  part("aside").hidden = step < branch.shared;
  part("map").parentElement.hidden = frame.map.length === 0;
  part("map").setAttribute("viewBox", `0 0 ${width} ${frame.height}`);
  part("map").innerHTML = assemble(frame.map);
  part("remark").textContent = frame.remark;
  part("result").textContent = frame.result;
  part("tracks").innerHTML = frame.tracks;
  part("log").innerHTML = frame.log;
  part("units").innerHTML = assemble(frame.units);
  markParagraphs([...frame.linked, frame.last]);
}

// Marks the paragraphs that tell of the frame on show.
function markParagraphs(entries) {
  const onLine = new Set(ends(branch));
  for (const paragraph of paragraphs) {
    const [first, last] = [Number(paragraph.dataset.first), Number(paragraph.dataset.last)];
    paragraph.classList.toggle("current", onLine.has(last) && entries.some((entry) => first <= entry && entry <= last));
  }
}

// Prefers the report's own branch, then any other on which a frame ends at the entry.
function showEntry(entry) {
  branch = branches.find((line) => ends(line).includes(entry)) ?? branches[0];
  const found = branch.frames.findIndex((frame) => frames[frame].last >= entry);
  show(found < 0 ? Infinity : found);
}

function cover(isCovering) {
  document.body.classList.toggle("replaying", isCovering);
  document.querySelector("main").inert = isCovering;
}

// While it covers the story it is a step in the history, so that a phone's Back button closes it.
function open(from) {
  opener = from;
  if (!beside.matches && !history.state?.replaying) history.pushState({ replaying: true }, "");
  cover(!beside.matches);
  panel.focus({ preventScroll: true });
}

function close() {
  if (history.state?.replaying) history.back();
  uncover();
}

function uncover() {
  cover(false);
  opener?.focus({ preventScroll: true });
}

function follow(address, from) {
  const entry = /^#at-(\d+)$/.exec(address)?.[1];
  if (entry) {
    showEntry(Number(entry));
    open(from);
  }
  return Boolean(entry);
}

// Past the parting it keeps to the same turn. Before it, picking a what-if goes to where that begins.
function switchTo(other) {
  const turn = frames[branch.frames[step]].turn;
  const parting = other.frames.findIndex((frame, place) => frame !== branch.frames[place]);
  const sameTurn = other.frames.findIndex((frame, place) => place >= parting && frames[frame].turn >= turn);
  branch = other;
  if (parting < 0 || step < parting) show(other === branches[0] || parting < 0 ? step : parting);
  else show(sameTurn < 0 ? Infinity : sameTurn);
}

function onKey(event) {
  const isOnShow = beside.matches || document.body.classList.contains("replaying");
  if (!isOnShow || event.altKey || event.ctrlKey || event.metaKey || event.target === part("branch")) return;
  const actions = { ArrowLeft: () => show(step - 1), ArrowRight: () => show(step + 1), Escape: close };
  // In the story, Home and End keep their usual work.
  if (panel.contains(event.target)) Object.assign(actions, { Home: () => show(0), End: () => show(Infinity) });
  if (Object.hasOwn(actions, event.key)) {
    event.preventDefault();
    actions[event.key]();
  }
}

part("branch").append(...branches.map((line) => new Option(line.name)));
part("branch").hidden = branches.length < 2;
part("branch").addEventListener("change", (event) => switchTo(branches[event.target.selectedIndex]));
part("scrub").addEventListener("input", (event) => show(event.target.valueAsNumber));
part("back").addEventListener("click", () => show(step - 1));
part("on").addEventListener("click", () => show(step + 1));
part("open").addEventListener("click", (event) => open(event.target));
part("close").addEventListener("click", close);
document.addEventListener("keydown", onKey);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link && follow(link.getAttribute("href"), link)) event.preventDefault();
});
addEventListener("hashchange", () => follow(location.hash, null));
addEventListener("popstate", ({ state }) => (state?.replaying ? open(opener) : uncover()));
beside.addEventListener("change", () => cover(false));

document.body.classList.add("with-replay");
panel.hidden = part("open").hidden = false;
if (!follow(location.hash, null)) show(0);
