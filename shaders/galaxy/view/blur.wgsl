// Runs smoothing.wgsl, with a thread for each cell.

#import galaxy/view/smoothing

@group(0) @binding(4) var stars_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(5) var gas_out: texture_storage_2d<rgba16float, write>;

fn uv_of(cell: vec2u) -> vec2f {
    return (vec2f(cell) + 0.5) / vec2f(textureDimensions(stars_out));
}

fn store(at: vec2u, cell: Cell) {
    textureStore(stars_out, at, cell.stars);
    textureStore(gas_out, at, cell.gas);
}

@compute @workgroup_size(8, 8)
fn shrink(@builtin(global_invocation_id) cell: vec3u) {
    if all(cell.xy < textureDimensions(stars_out)) {
        store(cell.xy, shrunk_cell(uv_of(cell.xy)));
    }
}

@compute @workgroup_size(8, 8)
fn grow(@builtin(global_invocation_id) cell: vec3u) {
    if all(cell.xy < textureDimensions(stars_out)) {
        store(cell.xy, grown_cell(uv_of(cell.xy)));
    }
}

@compute @workgroup_size(8, 8)
fn finish(@builtin(global_invocation_id) cell: vec3u) {
    if all(cell.xy < textureDimensions(stars_out)) {
        store(cell.xy, finished_cell(uv_of(cell.xy)));
    }
}
