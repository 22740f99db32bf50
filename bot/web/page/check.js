// Tells a browser that it is too old for the page. This is no module, and uses only syntax that any browser can read.

if (!window.HTMLDialogElement || !window.structuredClone || ![].at) document.body.className = "covered too-old";
