// The browser keeps each sheet's ticks. A viewer that refuses storage only forgets them.
for (const sheet of document.querySelectorAll("article")) {
  const boxes = [...sheet.querySelectorAll("input")];
  const key = "escarmouche " + sheet.id;
  try {
    const kept = localStorage.getItem(key);
    if (kept) boxes.forEach((box, at) => { box.checked = kept[at] === "x"; });
    sheet.addEventListener("change", () => {
      localStorage.setItem(key, boxes.map((box) => (box.checked ? "x" : "-")).join(""));
    });
  } catch {}
}
