// A passage's button scrolls both programs to it.
for (const button of document.querySelectorAll("[data-show]")) {
  button.addEventListener("click", () => {
    const selector = `[data-passage="${button.dataset.show}"]`;
    for (const block of button.closest(".pair").querySelectorAll(selector)) {
      block.closest(".listing").scrollTop = block.offsetTop - 24;
    }
  });
}

// A link to a pair opens it.
function openLinkedPair() {
  const pair = document.getElementById(location.hash.slice(1));
  if (pair) pair.open = true;
}
addEventListener("hashchange", openLinkedPair);
openLinkedPair();
