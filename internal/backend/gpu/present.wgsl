// Copies a texture to a window's, whose channels may be in another order.

@group(0) @binding(0) var source: texture_2d<f32>;

// One triangle covers the window.
@vertex
fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
	return vec4f(f32(i & 1u) * 4 - 1, f32(i & 2u) * 2 - 1, 0, 1);
}

@fragment
fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
	return textureLoad(source, vec2i(at.xy), 0);
}
