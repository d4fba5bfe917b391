// What each key and button does.
"use strict";

const TYPING_MILLISECONDS = 400;
/** @type {Record<string, Action>} */
const KEYS = {
  enter: "confirm",
  arrowleft: "previous",
  arrowright: "next",
  u: "undo",
  y: "redo",
  c: "comment",
  r: "reuse",
  e: "edit",
  n: "names",
  d: "disputed",
};
/** @typedef {"confirm" | "previous" | "next" | "undo" | "redo" | "comment" | "reuse" | "edit" | "names" | "disputed" | "add" | "save"} Action */

class Marking {
  /** @param {ServerStore | FileStore} store */
  constructor(store) {
    this.store = store;
    this.data = store.current();
    this.question = this.data.questions[0];
    this.at = 0;
    this.showsNames = false;
    /** @type {Edit[]} */
    this.done = [];
    /** @type {Edit[]} */
    this.undone = [];
    this.typingTimer = 0;
    this.open(this.firstUnfinished() ?? this.question);
  }

  get sheet() {
    return /** @type {Sheet | undefined} */ (this.question.sheets[this.at]);
  }

  firstUnfinished() {
    return this.data.questions.find((each) => each.sheets.some((sheet) => sheet.mark === null));
  }

  /** At its first unmarked answer. @param {Question} question */
  open(question) {
    this.keepComment();
    this.question = question;
    drawQuestion(this.data, question);
    this.show(
      Math.max(
        nextWhere(question, -1, (sheet) => sheet.mark === null),
        0,
      ),
    );
  }

  /** @param {number} at */
  show(at) {
    this.at = Math.min(Math.max(at, 0), Math.max(this.question.sheets.length - 1, 0));
    byId("comment").value = this.sheet?.comment ?? "";
    byId("last").textContent = "";
    this.drawSheet();
    byId("sheet").scrollTop = 0;
    byId("sheet").focus();
  }

  drawSheet() {
    const store = this.store;
    /** @param {string} id */
    const addressOf = (id) =>
      store instanceof ServerStore ? store.address(`/student?id=${encodeURIComponent(id)}`) : "";
    drawAnswer(this.sheet, (name) => store.figure(name));
    drawWriters(this.sheet, this.showsNames ? addressOf : null);
    drawMark(this.data, this.question, this.at);
  }

  /** After another tab, or anything else, has changed the marks. The same answer stays in front. */
  takeNews() {
    this.keepComment();
    const [cell, shown] = [this.question.cell, this.sheet];
    this.data = this.store.current();
    const question = this.data.questions.find((each) => each.cell === cell);
    if (!question) return location.reload();
    const sheets = (this.question = question).sheets;
    if (shown && !sheetsWith(question, shown.answers).length) {
      sheets.splice(this.at, 0, { ...shown, isGone: true });
    }
    this.at = shown ? sheets.indexOf(sheetsWith(question, shown.answers)[0]) : 0;
    const comment = this.sheet?.comment ?? "";
    if (byId("comment").value !== comment) byId("comment").value = comment;
    byId("last").textContent = "";
    drawQuestion(this.data, question);
    this.drawSheet();
  }

  /** @param {string} words */
  announce(words) {
    byId("last").textContent = byId("announcement").textContent = words;
  }

  /** @param {Edit} edit */
  make(edit) {
    apply(this.data, edit);
    this.store.save(edit);
    if (edit.field === "item") drawQuestion(this.data, this.question);
    drawMark(this.data, this.question, this.at);
  }

  /** A change that can be undone. One comment's typing is undone all at once. @param {Edit} edit */
  do(edit) {
    const last = this.done.at(-1);
    if (
      edit.field === "comment" &&
      last?.field === "comment" &&
      last.answers[0] === edit.answers[0]
    ) {
      last.value = edit.value;
    } else {
      this.done.push({ ...edit });
    }
    this.undone = [];
    this.make(edit);
  }

  /** @param {Sheet} sheet @param {Mark} value */
  mark(sheet, value) {
    this.do({
      cell: this.question.cell,
      field: "mark",
      answers: sheet.answers,
      was: sheet.mark,
      value,
    });
  }

  /** @param {number} position */
  tick(position) {
    const [sheet, item] = [this.sheet, this.question.items[position]];
    if (!sheet || !item) return;
    const ticks = ticksShown(sheet);
    const isOn = !ticks.includes(item.id);
    this.mark(sheet, isOn ? [...ticks, item.id] : ticks.filter((id) => id !== item.id));
    this.announce(
      `Item ${position + 1} ${isOn ? "ticked" : "cleared"}: ${scoreInWords(this.question, sheet)}.`,
    );
  }

  /** Give the mark that is shown, which with no ticks is 0, and go to the next unmarked answer. */
  confirm() {
    const sheet = this.sheet;
    if (!sheet) return;
    this.keepComment();
    const wasDisputed = isDisputed(sheet);
    if (sheet.mark === null || wasDisputed) this.mark(sheet, markShown(sheet) ?? []);
    const said = `Answer ${this.at + 1} has ${scoreInWords(this.question, sheet)}.`;
    const disputed = wasDisputed ? nextWhere(this.question, this.at, isDisputed) : -1;
    const next =
      disputed >= 0 ? disputed : nextWhere(this.question, this.at, (x) => x.mark === null);
    const other = this.firstUnfinished();
    if (next >= 0) this.show(next);
    else if (other) this.open(other);
    else this.show(this.at + 1);
    this.announce(other ? said : `${said} Every answer is marked.`);
  }

  previous() {
    this.keepComment();
    this.show(this.at - 1);
  }

  next() {
    this.keepComment();
    this.show(this.at + 1);
  }

  disputed() {
    this.keepComment();
    const other = this.data.questions.find((each) => each.sheets.some(isDisputed));
    if (!other) return this.announce("Markers differ on no answer.");
    if (!this.question.sheets.some(isDisputed)) this.open(other);
    this.show(nextWhere(this.question, this.at, isDisputed));
  }

  undo() {
    this.replay(this.done, this.undone, "Undone.");
  }

  redo() {
    this.replay(this.undone, this.done, "Redone.");
  }

  /** Reverse the last of some changes, and show its answer. @param {Edit[]} from @param {Edit[]} to @param {string} words */
  replay(from, to, words) {
    this.keepComment();
    const last = from.pop();
    if (!last) return this.announce("There is nothing to take back.");
    to.push(reversed(last));
    const question = this.data.questions.find((each) => each.cell === last.cell) ?? this.question;
    if (question !== this.question) this.open(question);
    this.make(reversed(last));
    const [sheet] = sheetsWith(question, last.answers);
    this.show(sheet ? question.sheets.indexOf(sheet) : this.at);
    this.announce(words);
  }

  comment() {
    byId("comment").focus();
  }

  onTyping() {
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => this.keepComment(), TYPING_MILLISECONDS);
  }

  keepComment() {
    const [sheet, value] = [this.sheet, byId("comment").value.toWellFormed()];
    if (this.typingTimer && sheet && value !== sheet.comment) {
      this.do({
        cell: this.question.cell,
        field: "comment",
        answers: sheet.answers,
        was: sheet.comment,
        value,
      });
    }
    clearTimeout(this.typingTimer);
    this.typingTimer = 0;
  }

  reuse() {
    this.keepComment();
    drawComments(usedComments(this.question), (text) => {
      byId("reusing").close();
      const box = byId("comment");
      if (!box.value.includes(text)) box.value = `${box.value}\n\n${text}`.trim();
      this.onTyping();
      this.keepComment();
      byId("sheet").focus();
    });
    byId("reusing").showModal();
  }

  edit() {
    drawEditor(this.question, (id, item) => this.changeItem(id, item));
    byId("editing").showModal();
  }

  add() {
    this.changeItem(crypto.randomUUID().slice(0, 8), { text: "A new item", points: 1 });
    this.edit();
    [...byId("editing-items").querySelectorAll("textarea")].at(-1).select();
  }

  /** @param {string} id @param {{text: string, points: number} | null} item */
  changeItem(id, item) {
    const items = this.question.items;
    const old = items.find((each) => each.id === id);
    const place = old ? items.indexOf(old) : items.length;
    const was = old ? { text: old.text, points: old.points, place } : null;
    this.do({
      cell: this.question.cell,
      field: "item",
      answers: [id],
      was,
      value: item && { ...item, place },
    });
    if (item) drawEditorTotal(this.question);
    else this.edit();
  }

  names() {
    this.showsNames = !this.showsNames;
    byId("names")?.setAttribute("aria-pressed", String(this.showsNames));
    this.drawSheet();
  }

  save() {
    this.keepComment();
    if (this.store instanceof FileStore) this.store.download();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const action = this.actionFor(event, /** @type {HTMLElement} */ (event.target));
    if (!action) return;
    event.preventDefault();
    // A key that is held down would give answer after answer 0.
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  }

  /** @param {KeyboardEvent} event @param {HTMLElement} target @returns {(() => void) | undefined} */
  actionFor(event, target) {
    const [key, isHeld] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    const digit = /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(event.code)?.[1];
    const position = digit && !isHeld ? (Number(digit) + 9) % 10 : -1;
    if (event.altKey || event.isComposing || byId("editing").open) return undefined;
    if (byId("reusing").open)
      return position < 0 ? undefined : () => byId("comments").children[position]?.click();
    if (target === byId("comment")) {
      if (key === "escape") return () => byId("sheet").focus();
      return key === "enter" && !event.shiftKey ? () => this.confirm() : undefined;
    }
    if (isHeld) return key === "z" ? () => (event.shiftKey ? this.redo() : this.undo()) : undefined;
    if (target.matches("select") || (key === "enter" && target.matches("button, a")))
      return undefined;
    if (position >= 0) return () => this.tick(position);
    return Object.hasOwn(KEYS, key) ? () => this[KEYS[key]]() : undefined;
  }
}

/** @param {Data} data */
function start(data) {
  // Before the store's own listeners, so that a comment that was being typed is sent too.
  addEventListener("pagehide", () => marking.keepComment());
  const store = data.token ? new ServerStore(data) : new FileStore(data);
  const marking = new Marking(store);
  const drawStatus = () => {
    byId("saving").textContent = store.status.text;
    byId("saving").className = store.status.isWarning ? "is-warning" : "quiet";
    if (store instanceof ServerStore) byId("students").href = store.address("/students");
  };
  drawStatus();
  store.addEventListener("status", drawStatus);
  store.addEventListener("news", () => marking.takeNews());
  addEventListener("keydown", (event) => marking.onKey(event));
  byId("comment").oninput = () => marking.onTyping();
  byId("comment").onblur = () => marking.keepComment();
  byId("editing").onclose = byId("reusing").onclose = () => byId("sheet").focus();
  byId("questions").onchange = () =>
    marking.open(marking.data.questions[byId("questions").selectedIndex]);
  byId("items").onchange = (/** @type {Event} */ event) => {
    marking.tick([...byId("items").querySelectorAll("input")].indexOf(event.target));
  };
  for (const button of document.querySelectorAll("button")) {
    const action = /** @type {Action | undefined} */ (button.dataset.action);
    if (action) button.onclick = () => marking[action]();
  }
}

/** @type {Data} */
const given = JSON.parse(byId("data").textContent);
if (given.questions.length) start(given);
else byId("answer").textContent = "This lesson has no written answers.";
