// Runs smoothing.wgsl, with a fragment for each cell.

#import common/fullscreen
#import galaxy/view/smoothing
#webgl_only

@fragment
fn shrink(pixel: Pixel) -> Cell {
    return shrunk_cell(pixel.uv);
}

@fragment
fn grow(pixel: Pixel) -> Cell {
    return grown_cell(pixel.uv);
}

@fragment
fn finish(pixel: Pixel) -> Cell {
    return finished_cell(pixel.uv);
}
