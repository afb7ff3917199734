// Reads back what page.rs and track.rs wrote.

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Arithmetic, because a number can be wider than the 32 bits that shifts keep.
function numberReader(bytes, at) {
  return () => {
    let zigzag = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = bytes[at++];
      zigzag += (byte & 127) * weight;
      if (!(byte & 128)) return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
    }
  };
}

function readMoments(data, bytes) {
  const read = numberReader(bytes, 0);
  let row = new Array(3 + data.gauge_count).fill(0);
  return Array.from({ length: data.frames }, () => {
    row = row.map((before) => before + read());
    return { tick: row[0], x: row[1], y: row[2], gauges: row.slice(3) };
  });
}

const UNSEEN = { x: 0, y: 0, dx: 0, dy: 0, radius: 0, strength: 0 };

function readSprites(read, earlier) {
  let place = -1;
  const befores = Array.from({ length: read() }, () => {
    const link = read();
    place += link;
    return link ? earlier[place] : UNSEEN;
  });
  const [xs, ys, radii, strengths] = [0, 1, 2, 3].map(() => befores.map(read));
  return befores.map((before, at) => {
    const dx = before.dx + xs[at];
    const dy = before.dy + ys[at];
    return {
      x: before.x + dx,
      y: before.y + dy,
      dx: before === UNSEEN ? 0 : dx,
      dy: before === UNSEEN ? 0 : dy,
      radius: before.radius + radii[at],
      strength: before.strength + strengths[at],
    };
  });
}

// Gives a frame's sprites by layer: forwards from the last one asked for, or from its segment's start.
function projector(data, bytes) {
  let read, layers;
  let shown = Infinity;
  return (frame) => {
    const segment = Math.floor(frame / data.frames_per_segment);
    const first = segment * data.frames_per_segment;
    if (frame < shown || shown < first) {
      read = numberReader(bytes, data.segments[segment]);
      layers = new Array(data.layer_count).fill([]);
      shown = first - 1;
    }
    for (; shown < frame; shown++) layers = layers.map((earlier) => readSprites(read, earlier));
    return layers;
  };
}

async function openAnimation(data) {
  const [timeline, animation] = await Promise.all([data.timeline, data.animation].map(inflate));
  return { moments: readMoments(data, timeline), spritesAt: projector(data, animation) };
}
