// An explorer's keys in JupyterLab. ipywidgets can neither set an attribute nor focus a slider's handle.
if (!("dtcourseExplorersListen" in window)) {
  Object.assign(window, { dtcourseExplorersListen: true });

  // A control keeps its keys, except for those that save, run and the like. Escape leaves it.
  addEventListener(
    "keydown",
    (event) => {
      const control = event.target;
      if (!(control instanceof Element && control.closest(".dtcourse-explorer"))) return;
      const runs = event.key === "Enter" && (event.shiftKey || event.altKey);
      const forLab = runs || event.ctrlKey || event.metaKey;
      control.toggleAttribute("data-lm-suppress-shortcuts", !forLab);
      const cell = control.closest(".jp-Cell");
      if (event.key === "Escape" && cell instanceof HTMLElement)
        cell.focus({ preventScroll: true });
    },
    true,
  );

  // A click anywhere on a slider gives its handle the keys.
  addEventListener(
    "mousedown",
    (event) => {
      if (!(event.target instanceof Element)) return;
      const slider = event.target.closest(".dtcourse-explorer .widget-slider");
      const handle = slider?.querySelector(".noUi-handle");
      if (!(handle instanceof HTMLElement)) return;
      event.preventDefault();
      handle.focus({ preventScroll: true });
    },
    true,
  );
}
