//! What the bits of a tick's input mean.

use worldfan_fixed::{Fixed, Vec2};
use worldfan_replay::Input;

const STICK_MAX: i32 = 127;
const FIRE: Input = 1 << 16;
const BOMB: Input = 1 << 17;

/// A stick and two buttons. It converts to and from a replay's [`Input`].
///
/// Bits 0 to 7 and 8 to 15 are the stick's signed x and y, bit 16 fires and bit 17 throws a bomb.
/// The other bits are ignored.
///
/// ```
/// use worldfan_arena::Controls;
/// use worldfan_fixed::Vec2;
///
/// let input = u32::from(Controls::default().walking(Vec2::X).firing(true));
/// assert_eq!(input, 0x1_007f);
/// assert_eq!(Controls::from(input).heading(), Vec2::X);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    stick: [i8; 2],
    fires: bool,
    bombs: bool,
}

impl Controls {
    /// Pushes the stick all the way in `direction`, or centres it for zero.
    #[must_use]
    pub fn walking(self, direction: Vec2) -> Self {
        let stick = direction.normalize() * STICK_MAX;
        Self { stick: [stick.x, stick.y].map(|axis| axis.round_to_int() as i8), ..self }
    }

    /// Holds or releases the button that shoots bolts.
    #[must_use]
    pub fn firing(self, fires: bool) -> Self {
        Self { fires, ..self }
    }

    /// Holds or releases the button that throws bombs.
    #[must_use]
    pub fn bombing(self, bombs: bool) -> Self {
        Self { bombs, ..self }
    }

    /// The stick, no longer than 1.
    pub fn heading(self) -> Vec2 {
        let [x, y] = self.stick.map(|axis| Fixed::from_ratio(axis.into(), STICK_MAX));
        let heading = Vec2::new(x, y);
        if heading.length_squared() > Fixed::ONE.squared() { heading.normalize() } else { heading }
    }

    /// Whether the bolt button is held.
    pub fn fires(self) -> bool {
        self.fires
    }

    /// Whether the bomb button is held.
    pub fn bombs(self) -> bool {
        self.bombs
    }
}

impl From<Input> for Controls {
    fn from(input: Input) -> Self {
        let [x, y, ..] = input.to_le_bytes().map(u8::cast_signed);
        Self { stick: [x, y], fires: input & FIRE != 0, bombs: input & BOMB != 0 }
    }
}

impl From<Controls> for Input {
    fn from(controls: Controls) -> Self {
        let [x, y] = controls.stick.map(i8::cast_unsigned);
        Self::from_le_bytes([x, y, 0, 0])
            | (Self::from(controls.fires) * FIRE)
            | (Self::from(controls.bombs) * BOMB)
    }
}
