const audio = document.querySelector("audio");
const strip = document.querySelector("svg");
const playhead = strip.querySelector(".playhead");
const buttons = [...document.querySelectorAll("tbody button")];
const seconds = Number(strip.dataset.seconds);

function playFrom(time) {
  audio.currentTime = time;
  audio.play();
}

for (const button of buttons) {
  button.addEventListener("click", () => playFrom(Number(button.value)));
}

strip.addEventListener("click", (event) => {
  const box = strip.getBoundingClientRect();
  playFrom(((event.clientX - box.left) / box.width) * seconds);
});

audio.addEventListener("timeupdate", () => {
  const x = (audio.currentTime / seconds) * strip.viewBox.baseVal.width;
  playhead.setAttribute("transform", `translate(${x})`);
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = buttons.findLast((button) => Number(button.value) <= audio.currentTime);
  current?.closest("tr").setAttribute("aria-current", "true");
});

const failure = document.querySelector("#failure-1");
if (failure && !location.hash) {
  history.scrollRestoration = "manual";
  failure.scrollIntoView();
  failure.focus({ preventScroll: true });
  audio.currentTime = Number(document.querySelector(".failing button")?.value ?? 0);
}
