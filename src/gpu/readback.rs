//! Brings data back from the GPU without anyone waiting for it.

use std::ops::Range;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};

use bytemuck::Pod;

use super::{Buffer, Gpu, Recorder};

/// Lets the host get on with other work for a few milliseconds.
pub type Pause = fn() -> Pin<Box<dyn Future<Output = ()>>>;

/// Carries one copy at a time.
pub struct Readback<T> {
    staging: Buffer<T>,
    /// Says whether mapping worked, once the copy in flight has arrived.
    outcome: Option<Arc<OnceLock<bool>>>,
}

impl<T: Pod> Readback<T> {
    pub fn new(gpu: &Gpu, len: usize) -> Self {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        Self { staging: Buffer::with_usage(gpu, "readback", len, usage), outcome: None }
    }

    pub fn is_idle(&self) -> bool {
        self.outcome.is_none()
    }

    /// Copies the start of `source`. Does nothing while an earlier copy has not been taken.
    pub fn request(&mut self, recorder: &mut Recorder, source: &Buffer<T>) {
        self.request_from(recorder, &source.raw, 0);
    }

    /// [`Readback::request`] for a buffer of any type, from `offset` bytes on.
    pub fn request_from(&mut self, recorder: &mut Recorder, source: &wgpu::Buffer, offset: u64) {
        if !self.is_idle() {
            return;
        }
        let bytes = (source.size() - offset).min(self.staging.raw.size());
        recorder.encoder().copy_buffer_to_buffer(source, offset, &self.staging.raw, 0, bytes);
        self.map(recorder);
    }

    /// Requests these runs of elements, end to end.
    pub fn gather(gpu: &Gpu, recorder: &mut Recorder, source: &wgpu::Buffer, runs: &[Range<u32>]) -> Self {
        let (mut readback, mut filled) = (Self::new(gpu, runs.iter().map(Range::len).sum()), 0);
        for run in runs {
            let [offset, bytes] = [run.start as usize, run.len()].map(Buffer::<T>::bytes);
            recorder.encoder().copy_buffer_to_buffer(source, offset, &readback.staging.raw, filled, bytes);
            filled += bytes;
        }
        readback.map(recorder);
        readback
    }

    fn map(&mut self, recorder: &mut Recorder) {
        let outcome = self.outcome.insert(Arc::default()).clone();
        recorder.encoder().map_buffer_on_submit(&self.staging.raw, wgpu::MapMode::Read, .., move |mapped| {
            outcome.get_or_init(|| mapped.is_ok());
        });
    }

    /// The copy that was requested, or `None` if the device is lost meanwhile.
    pub async fn arrival(mut self, pause: Pause) -> Option<Vec<T>> {
        let mut copy = None;
        while !self.is_idle() {
            pause().await;
            self.staging.gpu().poll();
            copy = self.take();
        }
        copy
    }

    /// The copy, if it has arrived.
    pub fn take(&mut self) -> Option<Vec<T>> {
        // The callback lets go of it when it has run, or when the GPU has dropped it unheard.
        let outcome = self.outcome.take_if(|outcome| Arc::strong_count(outcome) == 1)?;
        if outcome.get() != Some(&true) {
            return None;
        }
        let mut values: Vec<T> = bytemuck::pod_collect_to_vec(&self.staging.raw.get_mapped_range(..).ok()?);
        self.staging.raw.unmap();
        values.truncate(self.staging.len());
        Some(values)
    }
}
