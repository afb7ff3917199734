// Wires the page together. Whatever comes from the data is set as text, never as markup.

const ZOOM_STEP = 1.25;
const [ZOOM_MIN, ZOOM_MAX] = [0.2, 5];
// A tab that was hidden goes on from where it was.
const FRAME_GAP_SECONDS_MAX = 0.25;

const part = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function append(parent, tag, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

function appendTerm(list, name, value) {
  const pair = append(list, "div");
  append(pair, "dt", name);
  return append(pair, "dd", value);
}

function fillHeadingAndLegend(data) {
  document.title = part("title").textContent = data.title;
  for (const [name, value] of data.facts) appendTerm(part("facts"), name, value);
  for (const layer of data.layers.toReversed()) {
    const entry = append(part("legend"), "li");
    paintSwatch(append(entry, "canvas"), layer);
    append(entry, "span", layer.name);
  }
}

class Player {
  constructor(data, animation) {
    Object.assign(this, { data, ...animation, zoom: 1, isPlaying: false, frame: 0 });
    this.figures = data.gauges
      .slice(0, data.gauge_count)
      .map((name) => appendTerm(part("gauges"), name));
    this.tick = this.firstTick = this.moments[0].tick;
    this.lastTick = this.moments.at(-1).tick;
    part("scrubber").max = this.moments.length - 1;
  }

  // Shows the latest frame that is not after `tick`.
  seek(tick) {
    this.tick = clamp(tick, this.firstTick, this.lastTick);
    while (this.moments[this.frame].tick > this.tick) this.frame--;
    while (this.moments[this.frame + 1]?.tick <= this.tick) this.frame++;
    this.paint();
  }

  paint() {
    const moment = this.moments[this.frame];
    paintStage(part("stage"), this.data, moment, this.spritesAt(this.frame), this.zoom);
    this.figures.forEach((figure, at) => {
      figure.textContent = moment.gauges[at].toLocaleString("en");
    });
    const seconds = (tick) => (tick / this.data.ticks_per_second).toFixed(1);
    const clock = `${seconds(moment.tick)} / ${seconds(this.lastTick)} s\ntick ${moment.tick}`;
    part("clock").textContent = part("scrubber").ariaValueText = clock;
    part("scrubber").value = this.frame;
  }

  play() {
    if (this.isPlaying) return;
    if (this.tick >= this.lastTick) this.tick = this.firstTick;
    this.isPlaying = true;
    part("play").textContent = "Pause";
    let before;
    const advance = (now) => {
      const seconds = Math.min((now - (before ?? now)) / 1000, FRAME_GAP_SECONDS_MAX);
      before = now;
      this.seek(this.tick + seconds * part("speed").value * this.data.ticks_per_second);
      if (this.tick >= this.lastTick) this.pause();
      else this.request = requestAnimationFrame(advance);
    };
    this.request = requestAnimationFrame(advance);
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.isPlaying = false;
    part("play").textContent = "Play";
  }

  toggle() {
    if (!this.isPlaying) return this.play();
    this.pause();
    this.writeAddress();
  }

  stopAt(frame) {
    this.pause();
    this.seek(this.moments[clamp(frame, 0, this.moments.length - 1)].tick);
  }

  zoomBy(factor) {
    this.zoom = clamp(this.zoom * factor, ZOOM_MIN, ZOOM_MAX);
    this.paint();
  }

  writeAddress() {
    history.replaceState(null, "", `#tick=${this.moments[this.frame].tick}`);
  }

  // `#tick=900`, or `#t=15` in seconds. Says whether the address named a moment.
  followAddress() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const tick = fields.has("tick")
      ? parseFloat(fields.get("tick"))
      : Math.round(parseFloat(fields.get("t")) * this.data.ticks_per_second);
    if (Number.isNaN(tick)) return false;
    this.pause();
    this.seek(tick);
    return true;
  }
}

function listenToKeys(player) {
  const step = (direction) => (event) => {
    const frames = event.shiftKey ? player.data.ticks_per_second : 1;
    player.stopAt(player.frame + direction * frames);
  };
  const actions = {
    " ": () => player.toggle(),
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    "+": () => player.zoomBy(ZOOM_STEP),
    "=": () => player.zoomBy(ZOOM_STEP),
    "-": () => player.zoomBy(1 / ZOOM_STEP),
  };
  addEventListener("keydown", (event) => {
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey;
    const isControls = event.key === " " && event.target.matches?.("button, select");
    if (isBrowsers || isControls || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key](event);
  });
  addEventListener("keyup", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") player.writeAddress();
  });
}

function listen(player) {
  part("play").onclick = part("stage").onclick = () => player.toggle();
  part("zoom-in").onclick = () => player.zoomBy(ZOOM_STEP);
  part("zoom-out").onclick = () => player.zoomBy(1 / ZOOM_STEP);
  part("scrubber").oninput = ({ target }) => player.stopAt(target.valueAsNumber);
  part("scrubber").onchange = () => player.writeAddress();
  addEventListener("hashchange", () => player.followAddress());
  listenToKeys(player);
  const repaint = () => {
    player.paint();
    paintChart(part("chart"), player.moments, player.data.gauges[0]);
  };
  repaint();
  new ResizeObserver(repaint).observe(part("stage"));
}

async function start() {
  const data = JSON.parse(part("data").textContent);
  part("notice").textContent = "Unpacking the replay…";
  fillHeadingAndLegend(data);
  if (data.frames === 0) throw new Error("it has no frames");
  const player = new Player(data, await openAnimation(data));
  part("notice").hidden = true;
  listen(player);
  const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!player.followAddress() && !wantsStillness) player.play();
}

start().catch((error) => {
  part("notice").hidden = false;
  part("notice").textContent = `This replay cannot be played: ${error.message}`;
});
