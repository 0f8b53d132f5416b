// A dispatch of more than 65,535 workgroups is folded into rows, and the last row may overshoot.

// For kernels with a thread for each element. It is the most that compatibility mode allows.
const WORKGROUP_SIZE = 128u;

struct Thread {
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
}

fn workgroup_index(workgroup: vec3u, workgroups: vec3u) -> u32 {
    return workgroup.y * workgroups.x + workgroup.x;
}

// For kernels without barriers. Uniformity analysis takes all of `Thread` as varying, so a kernel
// that branches around a barrier takes the builtins one by one and calls `workgroup_index`.
fn thread_index(thread: Thread) -> u32 {
    return workgroup_index(thread.workgroup, thread.workgroups) * WORKGROUP_SIZE + thread.lane;
}
