//! GPU timestamps between the stages of a submission.

use std::cell::RefCell;

/// The most that WebGPU allows, and enough for a batch of steps.
const MOST_MARKS: usize = 4096;

pub struct Timer {
    queries: wgpu::QuerySet,
    /// The stage that starts at each timestamp. `None` ends a submission.
    marks: RefCell<Vec<Option<&'static str>>>,
}

impl Timer {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("timer"),
            ty: wgpu::QueryType::Timestamp,
            count: MOST_MARKS as u32,
        };
        Self { queries: device.create_query_set(&descriptor), marks: RefCell::default() }
    }

    /// An empty pass carries the timestamp, because not every backend takes one between passes.
    pub(super) fn mark(&self, encoder: &mut wgpu::CommandEncoder, stage: Option<&'static str>) {
        let mut marks = self.marks.borrow_mut();
        if marks.len() < MOST_MARKS {
            let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
                query_set: &self.queries,
                beginning_of_pass_write_index: Some(marks.len() as u32),
                end_of_pass_write_index: None,
            });
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: stage, timestamp_writes });
            marks.push(stage);
        }
    }

    /// Waits for the GPU, and returns the milliseconds of each stage since the last call.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn collect(&self, gpu: &super::Gpu) -> Vec<(&'static str, f64)> {
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        let resolved = super::Buffer::<u64>::with_usage(gpu, "timestamps", MOST_MARKS, usage);
        let mut recorder = gpu.record();
        let marks = self.marks.borrow().clone();
        recorder.encoder().resolve_query_set(&self.queries, 0..marks.len() as u32, &resolved.raw, 0);
        recorder.submit();
        let ticks = resolved.read();
        self.marks.borrow_mut().clear();

        let tick_ms = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
        let spans = marks.iter().zip(ticks.windows(2));
        spans
            .filter_map(|(stage, span)| Some(((*stage)?, span[1].saturating_sub(span[0]) as f64 * tick_ms)))
            .collect()
    }
}
