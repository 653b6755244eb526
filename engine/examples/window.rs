//! A window with a walking character, who waves when clicked.

use inkfolk::{Animator, Character, Color, Folders, Frame, Library, Rect, app, glam::*};

fn main() -> inkfolk::Result<()> {
    let mut ada = Character::new(&Library::open(&Folders::default())?, "human")?;
    let mut animator = Animator::of_race(&ada)?;
    animator.set("speed", 1)?;
    let (stage, mut x) = (ada.bounds().grown(250.0), 0.0);
    let mut update = |tick: &app::Tick, frame: &mut Frame| {
        if tick.clicked && tick.hovered.is_some() {
            animator.trigger("wave")?;
        }
        animator.update(&mut ada, tick.delta, Affine2::from_translation(vec2(x, 0.0)));
        x = (x + animator.travel() + 900.0) % 1800.0 - 900.0;
        let view = stage.fitted_into(Rect::new(Vec2::ZERO, tick.size.as_vec2()));
        *frame = Frame { view, background: Color::WHITE, ..Frame::default() };
        ada.draw(frame, Affine2::from_translation(vec2(x, 0.0)), 0);
        Ok(())
    };
    app::run_window(&mut update, &Default::default()).map(drop)
}
