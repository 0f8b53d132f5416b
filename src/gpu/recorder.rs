//! Collects the work of one submission. Consecutive dispatches share a compute pass.

use bytemuck::Pod;
use glam::UVec2;

use super::{Buffer, Gpu, Kernel, Pipeline};

/// Longer dispatches are folded into rows.
const WORKGROUPS_PER_ROW: u32 = 65_535;

pub struct Recorder {
    gpu: Gpu,
    // Declared before the encoder, which it must not outlive.
    pass: Option<wgpu::ComputePass<'static>>,
    encoder: wgpu::CommandEncoder,
    staging: Vec<wgpu::Buffer>,
}

impl Gpu {
    pub fn record(&self) -> Recorder {
        let encoder = self.device.create_command_encoder(&Default::default());
        Recorder { gpu: self.clone(), pass: None, encoder, staging: Vec::new() }
    }
}

impl Recorder {
    /// Names the work that follows, for `freefall bench`. Free when nothing is being timed.
    pub fn stage(&mut self, name: &'static str) {
        self.mark(Some(name));
    }

    fn mark(&mut self, stage: Option<&'static str>) {
        if let Some(timer) = &self.gpu.timer {
            self.pass = None;
            timer.mark(&mut self.encoder, stage);
        }
    }

    /// Runs at least `threads` threads, in workgroups of the size that the shader declares.
    pub fn run(&mut self, kernel: &Kernel, threads: u32) {
        self.dispatch(kernel, threads.div_ceil(kernel.workgroup_size.x));
    }

    /// Runs a thread for each point of a rectangle, and more to fill the last workgroups.
    pub fn run_2d(&mut self, kernel: &Kernel, size: UVec2) {
        let workgroups = (size + kernel.workgroup_size - 1) / kernel.workgroup_size;
        self.dispatch_2d(kernel, workgroups.x, workgroups.y);
    }

    /// Runs at least `workgroups` workgroups, numbered by `workgroup_index` in common/dispatch.wgsl.
    pub fn dispatch(&mut self, kernel: &Kernel, workgroups: u32) {
        let rows = workgroups.div_ceil(WORKGROUPS_PER_ROW).max(1);
        self.dispatch_2d(kernel, workgroups.div_ceil(rows), rows);
    }

    pub fn dispatch_2d(&mut self, kernel: &Kernel, columns: u32, rows: u32) {
        let Some((Pipeline::Compute(pipeline), bindings)) = kernel.bound.get() else { return };
        let pass = self
            .pass
            .get_or_insert_with(|| self.encoder.begin_compute_pass(&Default::default()).forget_lifetime());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, bindings, &[]);
        pass.dispatch_workgroups(columns, rows, 1);
    }

    /// Starts drawing onto `target`, cleared to black.
    pub fn paint(&mut self, target: &wgpu::TextureView) -> wgpu::RenderPass<'_> {
        self.render_pass(target, wgpu::LoadOp::Clear(wgpu::Color::BLACK))
    }

    /// Starts drawing over what `target` holds.
    pub fn paint_over(&mut self, target: &wgpu::TextureView) -> wgpu::RenderPass<'_> {
        self.render_pass(target, wgpu::LoadOp::Load)
    }

    fn render_pass(
        &mut self,
        view: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> wgpu::RenderPass<'_> {
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attachment =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        self.encoder().begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        })
    }

    pub fn clear<T>(&mut self, buffer: &Buffer<T>) {
        self.encoder().clear_buffer(&buffer.raw, 0, None);
    }

    /// Copies as many elements as the shorter buffer holds.
    pub fn copy<T: Pod>(&mut self, from: &Buffer<T>, to: &Buffer<T>) {
        self.encoder().copy_buffer_to_buffer(
            &from.raw,
            0,
            &to.raw,
            0,
            Buffer::<T>::bytes(from.len().min(to.len())),
        );
    }

    /// Copies one element into the place of another of the same size.
    pub fn copy_element<T: Pod, U>(&mut self, from: &Buffer<T>, index: u32, to: &Buffer<U>, place: u32) {
        let bytes = |elements: u32| Buffer::<T>::bytes(elements as usize);
        self.encoder().copy_buffer_to_buffer(&from.raw, bytes(index), &to.raw, bytes(place), bytes(1));
    }

    /// [`Buffer::write`], for uploads that a benchmark must count. Call it before any use of `to`.
    pub fn upload<T: Pod>(&mut self, values: &[T], to: &Buffer<T>) {
        if self.gpu.timer.is_none() {
            return to.write(0, values);
        }
        // The queue's own copy would run before the first timestamp, so make the same copy here.
        let staging = wgpu::util::DeviceExt::create_buffer_init(
            &self.gpu.device,
            &wgpu::util::BufferInitDescriptor {
                label: Some("timed upload"),
                contents: bytemuck::cast_slice(values),
                usage: wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::MAP_WRITE,
            },
        );
        self.encoder().copy_buffer_to_buffer(&staging, 0, &to.raw, 0, staging.size());
        self.staging.push(staging);
    }

    /// The raw encoder, with any compute pass ended.
    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.pass = None;
        &mut self.encoder
    }

    pub fn submit(mut self) {
        self.mark(None);
        self.pass = None;
        self.gpu.queue.submit([self.encoder.finish()]);
        self.staging.iter().for_each(wgpu::Buffer::destroy);
    }
}
