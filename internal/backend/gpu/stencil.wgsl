// Turns the winding numbers that the stencil program added up into coverage on the
// mask pages, by each strip's fill rule.

@group(0) @binding(0) var windings: texture_2d<f32>;

struct Strip {
	@builtin(position) position: vec4f,
	// The way from the page's texel to the winding's, the winding number above the
	// strip, and 1 for the even-odd rule.
	@location(0) @interpolate(flat) source: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) i: u32, @location(0) corners: vec4f, @location(1) source: vec4f) -> Strip {
	return Strip(vec4f(select(corners.xy, corners.zw, vec2((i & 1u) != 0, (i & 2u) != 0)), 0, 1), source);
}

@fragment
fn fragment(s: Strip) -> @location(0) vec4f {
	let winding = abs(textureLoad(windings, vec2i(s.position.xy + s.source.xy), 0).r + s.source.z);
	return vec4f(select(min(winding, 1), abs(winding - 2 * round(winding / 2)), s.source.w != 0));
}
