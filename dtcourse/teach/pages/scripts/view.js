// Drawing the state on the page. Only `html` fields, which the server has made safe, go in as HTML.
"use strict";

/** @param {string} id @returns {any} */
function byId(id) {
  return document.getElementById(id);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {number | null} value */
function number(value) {
  return String(Math.round((value ?? 0) * 100) / 100);
}

/** The key for the item or comment at a position, as a list of none or one. @param {number} i */
function keyFor(i) {
  return i < 10 ? [element("kbd", { ariaHidden: "true" }, String((i + 1) % 10))] : [];
}

/** What stays the same from one answer to the next. @param {Data} data @param {Question} question */
function drawQuestion(data, question) {
  const options = data.questions.map((each) => new Option(each.name, each.cell));
  byId("questions").replaceChildren(...options);
  byId("questions").value = question.cell;
  for (const part of /** @type {const} */ (["statement", "model", "guide"])) {
    byId(part).innerHTML = question[part];
  }
  const focused = [...byId("items").querySelectorAll("input")].indexOf(document.activeElement);
  byId("items").replaceChildren(...question.items.map(itemToTick));
  byId("items").querySelectorAll("input")[focused]?.focus();
}

/** @param {RubricItem} item @param {number} i */
function itemToTick(item, i) {
  const shortcut = i < 10 ? { ariaKeyShortcuts: String((i + 1) % 10) } : {};
  return element(
    "label",
    {},
    element("input", { type: "checkbox", value: item.id, ...shortcut }),
    element("span", {}, ...keyFor(i)),
    element("span", item.html ? { innerHTML: item.html } : { textContent: item.text }),
    element("strong", {}, `${item.points < 0 ? "−" : "+"}${number(Math.abs(item.points))}`),
  );
}

/** The answer's text and figures. @param {Sheet | undefined} sheet @param {(name: string) => string} figure */
function drawAnswer(sheet, figure) {
  /** @param {Shown} shown */
  const contents = (shown) => [
    element("div", { innerHTML: shown.html }),
    ...shown.figures.map((name, i) =>
      element("img", { src: figure(name), alt: `Figure ${i + 1} of the answer` }),
    ),
  ];
  const earlier = sheet?.offer?.earlier;
  byId("answer").replaceChildren(...(sheet ? contents(sheet) : ["There is nothing to mark here."]));
  byId("earlier").replaceChildren();
  if (earlier) {
    const title = element("h3", {}, "Before it was revised");
    byId("earlier").append(
      element("div", { className: "notice prose" }, title, ...contents(earlier)),
    );
  }
}

/** All that a key can change. @param {Data} data @param {Question} question @param {number} at */
function drawMark(data, question, at) {
  const sheet = question.sheets[at];
  const marked = question.sheets.filter((each) => each.mark !== null).length;
  const blank = question.blank ? `, and ${question.blank} blank` : "";
  const disputed = data.questions.flatMap((each) => each.sheets).filter(isDisputed).length;
  byId("progress").textContent = `${marked} of ${question.sheets.length} marked${blank}`;
  byId("disputed")?.replaceChildren(`Markers differ: ${disputed} `, element("kbd", {}, "D"));
  byId("disputed")?.toggleAttribute("hidden", !disputed);
  byId("marking").disabled = !sheet;
  byId("position").textContent = sheet
    ? `Answer ${at + 1} of ${question.sheets.length}`
    : "Answers";
  byId("score").textContent = sheet ? scoreInWords(question, sheet) : "";
  const notices = sheet ? noticesFor(question, sheet) : [];
  byId("notices").replaceChildren(
    ...notices.map((text) => element("p", { className: "notice" }, text)),
  );
  for (const box of byId("items").querySelectorAll("input")) {
    box.checked = Boolean(sheet) && ticksShown(sheet).includes(box.value);
  }
}

/** @param {Question} question @param {Sheet} sheet */
function scoreInWords(question, sheet) {
  if (sheet.mark === null) return "Not marked";
  return `${number(scoreOf(question, sheet.mark))} of ${number(question.points)}`;
}

/** @param {Question} question @param {Sheet} sheet */
function noticesFor(question, sheet) {
  /** @param {Mark} mark */
  const inWords = (mark) => {
    const score = number(scoreOf(question, mark));
    if (!Array.isArray(mark)) return score;
    const keys = question.items.flatMap((item, i) => (mark.includes(item.id) ? [i + 1] : []));
    return `${score} (items: ${keys.join(", ") || "none"})`;
  };
  if (sheet.isGone) {
    return ["This answer has just been revised or withdrawn. A mark here is for this old text."];
  }
  const notices = sheet.dissent.map((each) => `${each.marker} gave ${inWords(each.mark)}.`);
  if (notices.length) {
    const first = `Markers differ. ${sheet.marker} gave ${inWords(sheet.mark)}, which counts for now.`;
    return [`${first} ${notices.join(" ")} Press Enter to keep it, or change the ticks.`];
  }
  if (sheet.mark === null && sheet.offer) {
    const whose = sheet.offer.earlier
      ? "This answer was revised. Before that it"
      : "An identical answer";
    return [`${whose} had ${inWords(sheet.offer.mark)}. Press Enter to give the same.`];
  }
  if (typeof sheet.mark === "number") {
    return [
      `This mark was set as a number, by ${sheet.marker || "Formgrader"}. A tick replaces it.`,
    ];
  }
  return [];
}

/** @param {Sheet | undefined} sheet @param {((id: string) => string) | null} addressOf */
function drawWriters(sheet, addressOf) {
  const count = sheet?.answers.length ?? 0;
  const links = (addressOf ? (sheet?.students ?? []) : []).flatMap(([id, name]) => [
    element("a", { href: addressOf?.(id) }, `${name} (${id})`.trim()),
    " ",
  ]);
  byId("writers").replaceChildren(
    count > 1 ? `${count} students gave this answer. ` : "",
    ...links,
  );
}

/**
 * @param {Question} question
 * @param {(id: string, item: {text: string, points: number} | null) => void} onChange
 */
function drawEditor(question, onChange) {
  const rows = question.items.map((item, i) => {
    const text = element("textarea", {
      value: item.text,
      rows: 2,
      maxLength: 2000,
      ariaLabel: `Item ${i + 1}`,
    });
    const label = `Points of item ${i + 1}`;
    const points = element("input", {
      type: "number",
      step: "any",
      value: number(item.points),
      ariaLabel: label,
    });
    const remove = element("button", { ariaLabel: `Remove item ${i + 1}` }, "Remove");
    const read = () => {
      const isTyped = points.value !== number(item.points) && Math.abs(points.valueAsNumber) < 1e4;
      const typed = Math.round(points.valueAsNumber * 1e4) / 1e4;
      onChange(item.id, { text: text.value.toWellFormed(), points: isTyped ? typed : item.points });
    };
    text.onchange = points.onchange = read;
    remove.onclick = () => onChange(item.id, null);
    return element("div", { className: "row" }, ...keyFor(i), text, points, remove);
  });
  byId("editing-items").replaceChildren(...rows);
  drawEditorTotal(question);
}

/** @param {Question} question */
function drawEditorTotal(question) {
  const total = number(question.items.reduce((sum, item) => sum + Math.max(item.points, 0), 0));
  const worth = number(question.points);
  const limit =
    total === worth ? "" : ` The question is worth ${worth}, and no mark goes above that.`;
  byId("editing-total").textContent = `The items add up to ${total}.${limit}`;
}

/** @param {string[]} comments @param {(text: string) => void} onChoice */
function drawComments(comments, onChoice) {
  const buttons = comments.map((text, i) =>
    element("button", { onclick: () => onChoice(text) }, ...keyFor(i), ` ${text}`),
  );
  byId("comments").replaceChildren(...(buttons.length ? buttons : ["There are none yet."]));
}
