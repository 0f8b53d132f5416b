// The splatted field to a surface.

#import fluid/view/smoothing

@group(0) @binding(5) var body: texture_storage_2d<rgba16float, write>;
@group(0) @binding(6) var shape: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(16, 8)
fn smooth_out(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= look.texels) {
        return;
    }
    let centre = vec2f(thread.xy) + 0.5;
    let blur = blurred(centre);
    if is_dry(blur) {
        textureStore(body, thread.xy, vec4f(0.0));
        textureStore(shape, thread.xy, vec4f(0.0));
        return;
    }
    let surface = surface_of(centre, blur);
    textureStore(body, thread.xy, surface.body);
    textureStore(shape, thread.xy, surface.shape);
}
