//! A layer's sprites as small numbers that compress well. `player/decode.js` reads them back.
//!
//! A frame is a count and then five columns. The first links each sprite to the frame before: 0 for
//! a new one, or else how many places further on it stood than the last linked one. The others say
//! how far x, y, radius and strength are from what steady motion predicts.

/// A sprite in whole steps: x, y, radius and strength.
pub(crate) type Marks = [i64; 4];

#[derive(Clone, Copy, Debug, Default)]
struct Tracked {
    id: u64,
    marks: Marks,
    velocity: [i64; 2],
}

/// What the reader knows of one layer.
#[derive(Debug, Default)]
pub(crate) struct Track(Vec<Tracked>);

impl Track {
    /// Makes the next frame readable without the earlier ones.
    pub(crate) fn forget(&mut self) {
        self.0.clear();
    }

    /// Appends a frame's sprites, which are in the order of their ids.
    pub(crate) fn write(&mut self, sprites: &[(u64, Marks)], bytes: &mut Vec<u8>) {
        write_number(sprites.len() as i64, bytes);
        let mut earlier = self.0.as_slice();
        let mut tracked = Vec::with_capacity(sprites.len());
        let mut residuals: Vec<Marks> = Vec::with_capacity(sprites.len());
        for &(id, marks) in sprites {
            let passed = earlier.iter().take_while(|other| other.id < id).count();
            let found = earlier.get(passed).copied().filter(|other| other.id == id);
            let link = found.map_or(0, |_| passed + 1);
            earlier = &earlier[link..];
            write_number(link as i64, bytes);

            let before = found.unwrap_or_default();
            let [x, y, radius, strength] = std::array::from_fn(|at| marks[at] - before.marks[at]);
            residuals.push([x - before.velocity[0], y - before.velocity[1], radius, strength]);
            tracked.push(Tracked { id, marks, velocity: found.map_or([0; 2], |_| [x, y]) });
        }
        for column in 0..4 {
            residuals.iter().for_each(|residual| write_number(residual[column], bytes));
        }
        self.0 = tracked;
    }
}

/// Zigzag, then seven bits a byte with the lowest first.
pub(crate) fn write_number(number: i64, bytes: &mut Vec<u8>) {
    let mut rest = ((number << 1) ^ (number >> 63)) as u64;
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(track: &mut Track, sprites: &[(u64, Marks)]) -> Vec<u8> {
        let mut bytes = Vec::new();
        track.write(sprites, &mut bytes);
        bytes
    }

    #[test]
    fn numbers_are_zigzagged_varints() {
        let mut bytes = Vec::new();
        [0, -1, 1, 64, -8193].into_iter().for_each(|number| write_number(number, &mut bytes));
        assert_eq!(bytes, [0, 1, 2, 0x80, 1, 0x81, 0x80, 1]);
    }

    #[test]
    fn steady_motion_is_all_zeros_until_it_is_forgotten() {
        let mut track = Track::default();
        assert_eq!(written(&mut track, &[(9, [10, 20, 3, 15])]), [2, 0, 20, 40, 6, 30]);
        assert_eq!(written(&mut track, &[(9, [12, 19, 3, 15])]), [2, 2, 4, 1, 0, 0]);
        assert_eq!(written(&mut track, &[(9, [14, 18, 3, 15])]), [2, 2, 0, 0, 0, 0]);
        track.forget();
        assert_eq!(written(&mut track, &[(9, [16, 17, 3, 15])]), [2, 0, 32, 34, 6, 30]);
    }

    #[test]
    fn links_pass_over_the_departed_and_mark_newcomers() {
        let mut track = Track::default();
        written(&mut track, &[1, 2, 4, 5].map(|id| (id, [0; 4])));
        let bytes = written(&mut track, &[1, 3, 5, 6].map(|id| (id, [0; 4])));
        assert_eq!(bytes[..5], [8, 2, 0, 6, 0]);
    }
}
