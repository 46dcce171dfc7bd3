// Draws quads, as package frame specifies. records.go describes the tables.
//
// Colours and coverage are whole numbers from 0 to 255 held in floats, rounded
// wherever the specification rounds, so leaving out a feature that a quad does
// not use changes none of its pixels. Lines from "//#if feature" to "//#end" are
// left out of a pipeline that lacks the feature.

@group(0) @binding(0) var quads: texture_2d<u32>;
@group(0) @binding(1) var records: texture_2d<u32>;
@group(0) @binding(2) var instances: texture_2d<u32>;
@group(0) @binding(3) var masks: texture_2d<f32>;
@group(0) @binding(4) var sprites: texture_2d<f32>;
//#if copy blur
@group(1) @binding(0) var source: texture_2d<f32>;
//#end
@group(2) @binding(0) var backdrop: texture_2d<f32>;

const unit = 1.0 / 255.0;

struct Quad {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
    //#if mask sprite backdrop
    // The texel of pixel (0, 0), the instance's kind, and the blend.
    @location(1) @interpolate(flat) texel: vec4i,
    //#end
    //#if clip
    @location(2) @interpolate(flat) clip_box: vec4f,
    @location(3) @interpolate(flat) clip_top: vec4f,
    @location(4) @interpolate(flat) clip_bottom: vec4f,
    //#end
    //#if ramp copy blur
    @location(5) @interpolate(flat) paint: vec4i,
    @location(6) @interpolate(flat) a: vec4f,
    @location(7) @interpolate(flat) b: vec4f,
    @location(8) @interpolate(flat) c: vec4f,
    //#end
    //#if tile
    @location(9) @interpolate(flat) tile: vec4i,
    //#end
    //#if document
    // The fields of a Placed, and the draw's origin; the shape's index, and the draw's address.
    @location(10) @interpolate(flat) outline_m: vec4f,
    @location(11) @interpolate(flat) outline: vec4u,
    @location(12) @interpolate(flat) outline_at: vec4f,
    @location(13) @interpolate(flat) outline_clip: vec2u,
    //#end
    //#if stroke
    @location(14) @interpolate(flat) pen: vec4f,
    //#end
}

fn element(i: u32) -> vec2u { return vec2(i % TableWidth, i / TableWidth); }
fn words(address: u32) -> vec4u { return textureLoad(records, element(address), 0); }
fn floats(address: u32) -> vec4f { return bitcast<vec4f>(words(address)); }
fn halves(v: u32) -> vec2i { return vec2i(vec2u(v & 0xffffu, v >> 16u)); }
fn signed_halves(v: u32) -> vec2i { return bitcast<vec2i>(vec2u(v << 16u, v)) >> vec2u(16u); }

// The axes along which an instance of this kind steps through its page.
fn steps(kind: i32) -> vec2i { return vec2i(vec2(kind != StretchX, kind != StretchY)); }

fn channels(color: u32) -> vec4f { return vec4f((vec4(color) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu)); }

fn clip_space(pixel: vec2f, size: u32) -> vec4f {
    return vec4(pixel / vec2f(halves(size)) * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}

// A quad with only the clip at this address.
fn clipped_quad(clip: u32) -> Quad {
    var q: Quad;
    //#if clip
    q.clip_box = floats(clip);
    q.clip_top = floats(clip + 1u);
    q.clip_bottom = floats(clip + 2u);
    //#end
    return q;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Quad {
    let quad = textureLoad(quads, element(index >> 2u), 0).x;
    let placement = words(quad >> 8u);
    let draw = words((quad >> 8u) + 1u);
    let fill = (quad & FillQuad) != 0u;
    let instance = textureLoad(instances, element(select(draw.x + (quad & 0x7fu), 0u, fill)), 0);

    let origin = signed_halves(instance.x) + bitcast<vec2i>(placement.zw);
    let end = signed_halves(instance.y) + bitcast<vec2i>(placement.zw);
    let low = select(max(halves(placement.x), origin), halves(placement.x), fill);
    let high = select(min(halves(placement.y), end), halves(placement.y), fill);
    let corner = vec2f(select(low, high, (vec2(index) & vec2(1u, 2u)) != vec2(0u)));

    var q = clipped_quad(draw.z);
    q.position = clip_space(corner, draw.y);
    q.color = channels(select(instance.z, draw.x, fill));
    //#if mask sprite backdrop
    let kind = select(i32(instance.w >> 29u), Solid, fill);
    let page = (instance.w >> 16u) & 0x1fffu;
    let texel = vec2(page % PageColumns, page / PageColumns) * PageSize + (vec2(instance.w, instance.w >> 8u) & vec2(0xffu));
    // A fill has no page, and its backdrop is copied from its top left pixel on.
    q.texel = vec4(select(vec2i(texel) - origin * steps(kind), -low, fill), kind, i32(draw.w >> 24u));
    //#end
    //#if ramp copy blur
    let paint = draw.w & 0xffffffu;
    q.paint = bitcast<vec4i>(words(paint));
    q.a = floats(paint + 1u);
    q.b = floats(paint + 2u);
    q.c = floats(paint + 3u);
    //#end
    //#if tile
    q.tile = vec4i(floats(paint + 4u));
    //#end
    return q;
}

//#if clip
// Coverage by a corner with radii r, at distances d from its two sides.
fn corner_cover(d: vec2f, r: vec2f) -> f32 {
    let radii = max(r, vec2(1.0 / 256.0));
    let u = max((r - d) / radii, vec2(1e-9));
    let k = length(u);
    return select(1.0, max(0.0, 0.5 - (k - 1.0) * k / length(u / radii)), r.x > 0.0 && all(d < r));
}

// top and bottom hold the radii of a left corner and then a right one. No pixel
// is in both.
fn clip_cover(p: vec2f, box: vec4f, top: vec4f, bottom: vec4f) -> f32 {
    let near = p - box.xy;
    let far = box.zw - p;
    let inside = max(vec2(0.0), min(near, vec2(0.5)) + min(far, vec2(0.5)));
    let upper = select(vec3(far.x, top.zw), vec3(near.x, top.xy), near.x < top.x && near.y < top.y);
    let lower = select(vec3(far.x, bottom.zw), vec3(near.x, bottom.xy), near.x < bottom.x && far.y < bottom.y);
    let corners = min(corner_cover(vec2(upper.x, near.y), upper.yz), corner_cover(vec2(lower.x, far.y), lower.yz));
    return floor(min(inside.x * inside.y, corners) * 255.0 + 0.5);
}
//#end

@fragment
fn fragment(q: Quad) -> @location(0) vec4f {
    let pixel = vec2i(q.position.xy);
    var src = q.color;
    var cover = 255.0;

    //#if document
    cover = document_cover(q);
    //#end
    //#if mask
    let mask = textureLoad(masks, q.texel.xy + pixel * steps(q.texel.z), 0).r;
    cover = select(round(mask * 255.0), cover, q.texel.z == Solid || q.texel.z == Sprite);
    //#end
    //#if clip
    let clip = clip_cover(q.position.xy, q.clip_box, q.clip_top, q.clip_bottom);
    cover = round(cover * unit * clip);
    //#end

    //#if sprite
    if q.texel.z == Sprite {
        src = round(textureLoad(sprites, q.texel.xy + pixel, 0) * q.color.a);
    }
    //#end
    //#if ramp copy blur
    if q.paint.x != 0 {
        src = round(painted(q, pixel - q.paint.yz) * (q.color.a * unit));
    }
    //#end

    //#if backdrop
    let dst = round(textureLoad(backdrop, q.texel.xy + pixel, 0) * 255.0);
    let blended = round(clamp(blend(q.texel.w, src, dst), vec4(0.0), vec4(255.0)));
    src = dst + (blended - dst) * (cover * unit);
    cover = 255.0;
    //#end
    //#if invert
    src = 255.0 - src;
    //#end
    return round(src * (cover * unit)) * unit;
}
