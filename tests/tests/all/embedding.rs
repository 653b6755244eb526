//! A host lends its device, its command buffer and its image.
#![allow(unsafe_code)]

use crate::support::*;
use inkfolk::{
    Canvas, Color, Frame, Quality,
    gpu::{
        Recorder,
        interop::{self, ash::vk},
    },
    render::{Backdrop, Renderer},
};

#[test]
fn a_host_has_a_frame_recorded_over_its_own_picture() {
    // This canvas plays the host: it owns the device, and an image that it has painted blue.
    let host_gpu = new_gpu();
    let mut host = Canvas::new(&host_gpu, Quality::Live).unwrap();
    let blue = Frame { background: Color([0, 0, 255, 255]), ..empty_frame() };
    host.render(&blue, SIZE).unwrap();
    let handles = interop::handles(&host_gpu);
    let veil =
        frame(&artwork(&[r#"<rect width="50" height="100" fill="red" fill-opacity=".5"/>"#]), 0.0);

    // SAFETY: the host outlives all that is made here, and the queue is idle before any of that goes.
    unsafe {
        let (device, gpu) = (&handles.device, interop::borrow_device(handles.clone()).unwrap());
        let target =
            interop::borrow_image(&gpu, interop::image_handle(host.target().unwrap()), SIZE)
                .unwrap();
        let (mut renderer, mut recorder) =
            (Renderer::new(&gpu, Quality::Live).unwrap(), Recorder::new(&gpu));
        assert!(
            renderer.record(&mut recorder, &veil, &target, Backdrop::Target).is_err(),
            "it has no command buffer yet"
        );

        let pool = device
            .create_command_pool(
                &vk::CommandPoolCreateInfo::default().queue_family_index(handles.queue_family),
                None,
            )
            .unwrap();
        let commands = device
            .allocate_command_buffers(
                &vk::CommandBufferAllocateInfo::default()
                    .command_pool(pool)
                    .command_buffer_count(1),
            )
            .unwrap();
        device.begin_command_buffer(commands[0], &Default::default()).unwrap();
        interop::record(&mut recorder, commands[0], |recorder| {
            renderer.record(recorder, &veil, &target, Backdrop::Target)
        })
        .unwrap();
        device.end_command_buffer(commands[0]).unwrap();
        device
            .queue_submit(
                handles.queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )
            .unwrap();
        device.queue_wait_idle(handles.queue).unwrap();
        device.destroy_command_pool(pool, None);
    }

    // The host's frame has not changed, so this only reads its image back.
    let picture = host.render(&blue, SIZE).unwrap();
    assert_color(&picture, [25, 50], "#80007f");
    assert_color(&picture, [75, 50], "blue");
}
