// Paints. q.paint holds flags, the paint's origin and an address; records.go
// says what q.a, q.b and q.c hold for each kind.

//#if ramp copy blur
// The colour of the paint at a pixel, counted from its origin.
fn painted(q: Quad, pixel: vec2i) -> vec4f {
    let kind = q.paint.x & 0xff;
    let centre = vec2f(pixel) + 0.5;
    var color = vec4(0.0);
    //#if gradient sample nearest
    let p = q.a.xy * centre.x + (q.a.zw * centre.y + q.b.xy);
    //#end

    //#if ramp
    color = q.b + q.c * clamp(q.a.x * centre.x + (q.a.y * centre.y + q.a.z), 0.0, q.a.w);
    //#if gradient
    if kind >= Linear && kind <= Sweep {
        color = gradient(q, p);
    }
    //#end
    let alpha = select(1.0, color.a * unit, (q.paint.x & Straight) != 0);
    color = floor(clamp(vec4(color.rgb * alpha, color.a), vec4(0.0), vec4(255.0)) + 0.5);
    //#end

    //#if copy
    var at = pixel;
    //#if nearest
    at = select(at, vec2i(floor(clamp(p, vec2f(-Reach), vec2f(Reach)))), kind == Nearest);
    //#end
    if kind == Copy || kind == Nearest {
        color = image(q, tiled(q, at));
    }
    //#end
    //#if sample
    if kind == Smooth {
        color = bilinear(q, p);
    }
    if (q.paint.x & Matrix) != 0 {
        color = recolor(u32(q.paint.w), color);
    }
    //#end
    //#if blur
    color = blur(q, pixel);
    //#end
    return color;
}
//#end

//#if gradient
// The larger root of k.w*t*t - 2*b*t + c with a radius that is not negative, and
// whether there is one.
fn conical(p: vec2f, k: vec4f) -> vec2f {
    let b = p.x * k.x + k.y * k.z;
    let c = dot(p, p) - k.y * k.y;
    let d = b * b - k.w * c;
    let q = b + sqrt(max(d, 0.0)) * select(1.0, -1.0, b < 0.0);
    let valid = vec2(k.w, q) != vec2(0.0);
    let roots = vec2(q, c) / select(vec2(1.0), vec2(k.w, q), valid);
    let found = valid & (roots * k.z + k.y >= vec2(0.0));
    let t = select(roots.yx, roots, found);
    return vec2(max(t.x, t.y), f32(d >= 0.0 && any(found)));
}

// The angle of p in turns, by Abramowitz and Stegun's 4.4.47: WGSL promises
// little of atan2.
fn turns(p: vec2f) -> f32 {
    let a = abs(p);
    let s = min(a.x, a.y) / max(max(a.x, a.y), 1e-30);
    let s2 = s * s;
    var t = ((((0.0208351 * s2 - 0.0851330) * s2 + 0.1801410) * s2 - 0.3302995) * s2 + 0.9998660) * s * 0.15915494;
    t = select(t, 0.25 - t, a.x < a.y);
    t = select(t, 0.5 - t, p.x < 0.0);
    return min(select(t, 1.0 - t, p.y < 0.0), 0.99999994);
}

fn interval(at: u32) -> vec4f {
    var v = floats(at);
    //#if document
    v = gradient_floats(at);
    //#end
    return v;
}

fn gradient(q: Quad, p: vec2f) -> vec4f {
    let kind = q.paint.x & 0xff;
    var t = p.x;
    if kind == Radial {
        t = length(p) * q.c.x + q.c.y;
    } else if kind == Sweep {
        t = turns(p) * q.c.x + q.c.y;
    } else if kind == Conical {
        let root = conical(p, q.c);
        if root.y == 0.0 {
            return vec4(0.0);
        }
        t = root.x;
    }
    t = clamp(t, -1e9, 1e9);
    t = select(t, t - floor(t), (q.paint.x & Repeat) != 0);
    t = select(t, abs(t - 2.0 * floor(t * 0.5 + 0.5)), (q.paint.x & Reflect) != 0);

    var at = u32(q.paint.w);
    for (var count = u32(q.b.z); count > 1u; count -= count / 2u) {
        let middle = at + count / 2u * 3u;
        at = select(at, middle, interval(middle).x <= t);
    }
    return interval(at + 1u) + (t - interval(at).x) * interval(at + 2u);
}
//#end

//#if copy blur
// A pixel of the image whose area is q.c.
fn image(q: Quad, pixel: vec2i) -> vec4f {
    let inside = clamp(pixel, vec2i(q.c.xy), vec2i(q.c.zw) - 1);
    let seen = all(inside == pixel) || (q.paint.x & Clamp) != 0;
    let shift = (vec2(q.paint.x) >> vec2u(ShiftX, ShiftY)) & vec2(0x1ff);
    return round(textureLoad(source, inside + 2 * shift, 0) * select(0.0, 255.0, seen));
}
//#end

//#if copy
// Brings a pixel into the paint's tile, if it has one.
fn tiled(q: Quad, pixel: vec2i) -> vec2i {
    var at = pixel;
    //#if tile
    let size = q.tile.zw - q.tile.xy;
    let period = vec2i(q.b.zw);
    let i = pixel - q.tile.xy;
    // The quotient may be off by one.
    var r = i - vec2i(floor(vec2f(i) / max(q.b.zw, vec2(1.0)))) * period;
    r = select(select(r, r - period, r >= period), r + period, r < vec2(0));
    r = select(min(r, 2 * size - 1 - r), min(max(i, vec2(0)), size - 1), period.x == 0);
    at = select(at, q.tile.xy + r, (q.paint.x & Tile) != 0);
    //#end
    return at;
}
//#end

//#if sample
fn bilinear(q: Quad, p: vec2f) -> vec4f {
    let place = floor(clamp(p, vec2f(-Reach), vec2f(Reach)) * 256.0 - 127.5) / 256.0;
    let a = tiled(q, vec2i(floor(place)));
    let b = tiled(q, vec2i(floor(place)) + 1);
    let w = place - floor(place);
    let upper = mix(image(q, a), image(q, vec2(b.x, a.y)), w.x);
    let lower = mix(image(q, vec2(a.x, b.y)), image(q, b), w.x);
    return floor(mix(upper, lower, w.y) + 0.5);
}

// Applies the colour matrix whose five columns are at this address.
fn recolor(at: u32, color: vec4f) -> vec4f {
    let straight = vec4(color.rgb / max(color.a, 1.0), color.a * unit);
    let m = mat4x4(floats(at), floats(at + 1u), floats(at + 2u), floats(at + 3u));
    let c = saturate(m * straight + floats(at + 4u));
    return floor(vec4(c.rgb, 1.0) * select(c.a * 255.0, 0.0, color.a == 0.0) + 0.5);
}
//#end

//#if blur
// Sums stay below 1<<24, so floats hold them exactly.
fn blur(q: Quad, pixel: vec2i) -> vec4f {
    let axis = vec2i(q.a.xy);
    var sum = image(q, pixel) * q.a.w + WeightSum / 2.0;
    for (var i = 1; i <= i32(q.a.z); i++) {
        let weight = floats(u32(q.paint.w + i)).x;
        sum += (image(q, pixel - axis * i) + image(q, pixel + axis * i)) * weight;
    }
    return floor(sum * (1.0 / WeightSum));
}
//#end
