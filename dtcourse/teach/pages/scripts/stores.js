// Where changes go. Each is first put in the browser's own storage, which outlasts the tab.
"use strict";

const POLL_MILLISECONDS = 3000;

/** A list of changes that all tabs of one page share. Each has a key of its own. */
class Journal {
  /** @param {string} name */
  constructor(name) {
    this.prefix = `dtcourse ${name} change `;
    /** Those that the browser refused to store. @type {Change[]} */
    this.unstored = [];
    this.lastTime = this.read().at(-1)?.at ?? 0;
  }

  /** @param {Edit} edit */
  add(edit) {
    this.lastTime = Math.max(Date.now(), this.lastTime + 1);
    const change = { ...edit, id: crypto.randomUUID(), at: this.lastTime };
    try {
      localStorage.setItem(this.prefix + change.id, JSON.stringify(change));
    } catch {
      this.unstored.push(change);
    }
  }

  /** The earliest first. @returns {Change[]} */
  read() {
    const stored = storedEntries().filter(([key]) => key.startsWith(this.prefix));
    const changes = [...stored.map(([, text]) => JSON.parse(text)), ...this.unstored];
    return changes.sort((a, b) => a.at - b.at);
  }

  /** @param {Change[]} changes */
  remove(changes) {
    const ids = new Set(changes.map((change) => change.id));
    const unstored = new Set(this.unstored.map((change) => change.id));
    this.unstored = this.unstored.filter((change) => !ids.has(change.id));
    for (const id of ids) if (!unstored.has(id)) localStorage.removeItem(this.prefix + id);
  }
}

/** A browser can be set to refuse its storage. @returns {[string, string][]} */
function storedEntries() {
  try {
    return Object.entries(localStorage);
  } catch {
    return [];
  }
}

/** @param {string} key @param {string} value */
function keepIfAllowed(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // Only a convenience is lost.
  }
}

/** What the two kinds of page have in common. It sends an event, "news" or "status". */
class Store extends EventTarget {
  /** @param {Data} data */
  constructor(data) {
    super();
    this.data = data;
    this.journal = new Journal(data.store);
    this.status = { text: "", isWarning: false };
  }

  /** The data, with the changes that it doesn't yet hold. */
  current() {
    const data = structuredClone(this.data);
    for (const change of this.journal.read()) apply(data, change);
    return data;
  }

  /** @param {string} text */
  say(text, isWarning = false) {
    if (text === this.status.text) return;
    this.status = { text, isWarning };
    this.dispatchEvent(new Event("status"));
  }

  /** @param {string} name */
  setting(name) {
    return new Map(storedEntries()).get(`dtcourse ${this.data.store} ${name}`);
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    keepIfAllowed(`dtcourse ${this.data.store} ${name}`, value);
  }
}

/** A served page sends its journal to the server, and keeps trying until that has it. */
class ServerStore extends Store {
  /** @param {Data} data */
  constructor(data) {
    super(data);
    this.isBusy = false;
    this.set("token", data.token ?? "");
    setInterval(() => document.hidden || this.send(), POLL_MILLISECONDS);
    addEventListener("focus", () => this.send());
    addEventListener("pagehide", () => {
      navigator.sendBeacon(this.address("/changes"), JSON.stringify(this.journal.read()));
    });
    this.send();
  }

  /** With the token of the latest tab, since each start of the server has its own. @param {string} path */
  address(path) {
    const token = this.setting("token") ?? this.data.token;
    return `${path}${path.includes("?") ? "&" : "?"}token=${token}`;
  }

  /** @param {string} name */
  figure(name) {
    return this.address(`/figure/${name}`);
  }

  /** @param {Edit} edit */
  save(edit) {
    this.journal.add(edit);
    if (!this.status.isWarning) this.say("Saving…");
    this.send();
  }

  async send() {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      do await this.exchange(this.journal.read());
      while (this.journal.read().length);
      this.say("All saved");
    } catch (error) {
      const why = error instanceof TypeError ? "The server is not running." : String(error);
      const kept = this.journal.unstored.length ? "this tab" : "this browser";
      this.say(`${why} Your changes wait in ${kept} until it can take them.`, true);
    } finally {
      this.isBusy = false;
    }
  }

  /** Send some changes, and fetch everything again if anyone else has made any. @param {Change[]} changes */
  async exchange(changes) {
    const { before, after } = await this.ask("/changes", JSON.stringify(changes));
    const needsRendering = changes.some((change) => change.field === "item");
    if (before === this.data.version && !needsRendering) {
      for (const change of changes) apply(this.data, change);
      this.data.version = after;
      this.journal.remove(changes);
    } else {
      this.data = await this.ask("/latest");
      this.journal.remove(changes);
      this.dispatchEvent(new Event("news"));
    }
  }

  /** @param {string} path @param {string} [body] */
  async ask(path, body) {
    const response = await fetch(this.address(path), body ? { method: "POST", body } : {});
    if (!response.ok) throw await response.text();
    return response.json();
  }
}

/** A shared file keeps its journal for good, and writes it out to be sent back. */
class FileStore extends Store {
  /** @param {Data} data */
  constructor(data) {
    super(data);
    this.savedAt = Number(this.setting("saved") ?? 0);
    addEventListener("storage", () => this.dispatchEvent(new Event("news")));
    addEventListener("beforeunload", (event) => {
      if (this.journal.unstored.some((change) => change.at > this.savedAt)) event.preventDefault();
    });
    this.describe();
  }

  /** @param {string} name */
  figure(name) {
    return this.data.figures?.[name] ?? "";
  }

  /** @param {Edit} edit */
  save(edit) {
    this.journal.add(edit);
    this.describe();
  }

  describe() {
    if (this.journal.lastTime <= this.savedAt) {
      this.say(this.savedAt ? "Saved to a file. Send that back." : "");
    } else if (this.journal.unstored.length) {
      this.say("This browser keeps nothing. Save to a file before you close the tab.", true);
    } else {
      this.say("Kept in this browser. Save to a file when you are done.");
    }
  }

  /** Of each mark, comment and item: what it was in this file, and what it is now. */
  netChanges() {
    /** @type {Map<string, Change>} */
    const last = new Map();
    for (const change of this.journal.read()) {
      const place = JSON.stringify([change.cell, change.field, change.answers]);
      const was = (last.get(place) ?? change).was;
      last.set(place, /** @type {Change} */ ({ ...change, was }));
    }
    return [...last.values()];
  }

  async download() {
    const { course, lesson, marker } = this.data;
    const body = JSON.stringify({ course, lesson, marker, changes: this.netChanges() });
    const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(body));
    const hex = [...new Uint8Array(hash)].map((x) => x.toString(16).padStart(2, "0")).join("");
    const text = `{"dtcourse_marks":1,"sha256":"${hex}","body":${body}}\n`;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.download = `${lesson}-${marker}-marks.json`;
    link.click();
    this.savedAt = this.journal.lastTime;
    this.set("saved", String(this.savedAt));
    this.describe();
  }
}
