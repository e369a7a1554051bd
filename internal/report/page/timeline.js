// The timeline's state: what is filtered, unfolded and selected.

class Timeline {
  constructor(stage, entries, ending, onSelect) {
    Object.assign(this, { entries, ending, onSelect, groups: buildLanes(entries) });
    const folds = findFolds(entries);
    const redraw = () => this.draw();
    this.query = el("input", { type: "search", id: "find-entry", placeholder: "Filter the timeline  ( / )", ariaLabel: "Filter the timeline", oninput: redraw });
    this.problems = el("input", { type: "checkbox", id: "problems", oninput: redraw });
    this.folding = el("input", { type: "checkbox", id: "folding", checked: true, oninput: () => {
      for (const fold of folds) fold.open = !this.folding.checked;
      this.draw();
    } });
    this.scroller = el("div.scroller", { onkeydown: (event) => moveInTimeline(this, event) });
    fill(stage,
      el("div.tools", this.query, el("label", this.problems, "Problems only"), folds.length > 0 && el("label", this.folding, "Fold idle time")),
      this.scroller, legend());
    this.draw();
  }

  draw() {
    const filtered = this.query.value.trim() !== "" || this.problems.checked;
    const matches = matcher(this.query.value);
    const wanted = (entry) => {
      const { lane } = entry;
      if (lane.group.rank === 0 && lane.rank === 0) return true;
      if (!filtered) return (lane.group.open || lane.heads) && (entry.fold?.open ?? true);
      const about = entry.object && `${entry.object.kind} ${objectName(entry.object)}`;
      return (!this.problems.checked || isProblem(entry)) && matches([lane.title, lane.name, about, entry.type, headline(entry), remark(entry)].join(" "));
    };
    this.shown = this.entries.filter((entry) => entry.lane && wanted(entry));
    const { scrollLeft, scrollTop } = this.scroller;
    fill(this.scroller, drawChart(this, new Set(this.shown), filtered));
    Object.assign(this.scroller, { scrollLeft, scrollTop });
    this.markSelected();
  }

  select(entry) {
    this.selected = entry;
    this.markSelected();
    this.onSelect(entry);
  }

  // The timeline is one tab stop, which is the selected mark if that is shown.
  markSelected() {
    if (this.stop) Object.assign(this.stop, { tabIndex: -1, ariaCurrent: null });
    const visible = this.selected?.node?.isConnected;
    this.stop = Object.assign((visible ? this.selected : this.ending).node, { tabIndex: 0, ariaCurrent: visible ? "true" : null });
  }

  // reveal selects an entry, and first undoes whatever hides it.
  reveal(entry) {
    if (!entry.node?.isConnected) {
      this.query.value = "";
      this.problems.checked = false;
      entry.lane.group.open = true;
      if (entry.fold) this.unfold(entry.fold);
      else this.draw();
    }
    this.select(entry);
    entry.node.focus({ preventScroll: true });
    entry.node.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  unfold(fold) {
    fold.open = true;
    this.folding.checked = false;
    this.draw();
  }

  toggle(group) {
    group.open = !group.open;
    this.draw();
    group.node.focus({ preventScroll: true });
  }
}
