// The keyboard.

const isShortcut = (event) => !event.ctrlKey && !event.metaKey && !event.altKey;

function moveInTimeline(timeline, event) {
  const from = timeline.shown.find((entry) => entry.node === event.target);
  if (!from || !isShortcut(event)) return;
  const marksOf = (lane) => lane?.marks.filter((entry) => entry.node?.isConnected) ?? [];
  const lanes = timeline.groups.flatMap((group) => group.lanes).filter((lane) => marksOf(lane).length);
  const marks = marksOf(from.lane);
  const beside = (list, item, by) => list[list.indexOf(item) + by];
  const nearest = (lane) => marksOf(lane).sort((a, b) => Math.abs(a.x - from.x) - Math.abs(b.x - from.x))[0];
  const move = {
    arrowleft: () => beside(marks, from, -1),
    arrowright: () => beside(marks, from, 1),
    arrowup: () => nearest(beside(lanes, from.lane, -1)),
    arrowdown: () => nearest(beside(lanes, from.lane, 1)),
    home: () => marks[0],
    end: () => marks.at(-1),
    p: () => beside(timeline.shown, from, -1),
    n: () => beside(timeline.shown, from, 1),
  }[event.key.toLowerCase()];
  if (!move) return;
  event.preventDefault();
  timeline.reveal(move() ?? from);
}

function onPageKey(event) {
  if (!isShortcut(event) || event.target.matches("input[type=search], select")) return;
  const view = document.querySelector("main:not([hidden])");
  const flag = view.querySelector(".mark.flag");
  const act = {
    "/": () => view.querySelector("input[type=search]")?.focus(),
    escape: () => byId("home").click(),
    "[": () => byId("previous")?.click(),
    "]": () => byId("next")?.click(),
    f: () => {
      flag?.focus();
      flag?.click();
    },
  }[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  act();
}
