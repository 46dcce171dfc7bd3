// The area of a pixel within a stroke, which is outlined here so that it can keep its
// width in pixels. It is the sum of closed pieces, so those away from the pixel can be
// left out. They are made where the pen is round, about the pixel's centre.

//#if stroke
struct Pen {
    to_device: mat2x2f,
    radius: f32,
    pixel: f32, // the radius of a circle round the pixel
}

fn cross2(a: vec2f, b: vec2f) -> f32 { return a.x * b.y - a.y * b.x; }
fn left(v: vec2f) -> vec2f { return vec2(v.y, -v.x); }
fn is_zero(v: vec2f) -> bool { return all(v == vec2(0.0)); }

fn direction(v: vec2f) -> vec2f {
    let scaled = v / max(max(abs(v.x), abs(v.y)), 1e-30);
    return scaled * inverseSqrt(max(dot(scaled, scaled), 1e-30));
}

fn quad_area(pen: Pen, a: vec2f, b: vec2f, c: vec2f, d: vec2f) -> f32 {
    let p = pen.to_device * mat4x2(a, b, c, d);
    return abs(edge(p[0], p[1]) + edge(p[1], p[2]) + edge(p[2], p[3]) + edge(p[3], p[0]));
}

// The direction nearest to v on the clockwise arc from a to b.
fn on_arc(v: vec2f, a: vec2f, b: vec2f) -> vec2f {
    return select(select(b, a, dot(v, a) > dot(v, b)), v, cross2(a, v) >= 0.0 && cross2(v, b) >= 0.0 && dot(v, a + b) > 0.0);
}

// A sector of at most a quarter turn, as a polygon that is true near the pixel.
fn sector_area(pen: Pen, at: vec2f, a: vec2f, b: vec2f) -> f32 {
    let near = on_arc(direction(-at), a, b);
    let side = left(near) * min(pen.pixel * 1.1 / pen.radius, 0.45);
    let before = at + on_arc(normalize(near + side), a, b) * pen.radius;
    let after = at + on_arc(normalize(near - side), a, b) * pen.radius;
    let middle = at + near * pen.radius;
    return quad_area(pen, at, at + a * pen.radius, before, middle) + quad_area(pen, at, middle, after, at + b * pen.radius);
}

// The outside of a turn from one heading to the next, less what the lines on either
// side both cover if they have room for it. A cap is a turn right round.
fn turn_area(pen: Pen, at: vec2f, before: vec2f, after: vec2f, round_tip: bool, square: bool, least_miter: f32, room: f32) -> f32 {
    let clockwise = cross2(before, after) >= 0.0;
    let a = select(-left(after), left(before), clockwise);
    let b = select(-left(before), left(after), clockwise);
    let sum = 1.0 + dot(before, after);
    let middle = direction(select(before - after, a + b, sum > 1.0));
    let r = pen.radius;
    let tip = (a + b) * (r / max(sum, 1e-6));
    var area = 0.0;
    if round_tip {
        for (var i = 0; i < 2; i++) {
            area += sector_area(pen, at, select(a, middle, i == 1), select(middle, b, i == 1));
        }
    } else {
        let corner = select(select(b * r, tip, sum >= least_miter), (a + middle) * r, square);
        area = quad_area(pen, at + a * r, at + corner, at + select(b, b + middle, square) * r, at + select(vec2(0.0), b * r, square));
    }
    let reach = r * abs(cross2(before, after));
    if room > reach && room * sum > 2.0 * reach && sum > 1e-3 {
        area -= quad_area(pen, at, at - a * r, at - tip, at - b * r);
    }
    return area;
}

//#if curve
// What the pen's normal sweeps along a curve.
fn swept_area(pen: Pen, k: Curve, start: vec2f, end: vec2f, first: vec2f, last: vec2f) -> f32 {
    var area = 0.0;
    var a = start;
    var heading = first;
    var span = step_count;
    for (var steps_done = 0u; steps_done < step_count && area < 1.0;) {
        let t = f32(steps_done) * step_length;
        let h = f32(span) * step_length;
        let u = t + h;
        let is_last = steps_done + span == step_count;
        let b = select(start + curve_point(k, u), end, is_last);
        // Just short of u, a cusp there still has a direction.
        let v = u - step_length / 4.0;
        let next = select(direction((k[2] * (3.0 * v) + k[1] * 2.0) * v + k[0]), last, is_last);
        let chord = (k[2] * (t * t + t * u + u * u) + k[1] * (t + u) + k[0]) * h;
        let along = direction(chord);
        let size = dot(chord, along);
        let bend = curve_bend(k, t, h);
        // No tangent is further than this from the chord's direction.
        let swing = min(max(8.0 * bend / max(size, 1e-30), 2.0 * max(distance(heading, along), distance(next, along))), 2.0);
        let across = abs(cross2(along, a));
        let slack = pen.pixel + bend + min(pen.radius, (across + pen.pixel + bend) * select(2.0, 1e9, swing > 0.5)) * swing;
        let near = across < pen.radius + bend + pen.pixel && abs(dot(a, along) + size * 0.5) < size * 0.5 + slack;
        if near && span > 1u && bend + pen.radius * swing * swing / 32.0 > Flatness {
            span /= 2u;
        } else {
            if near {
                let p = left(heading) * pen.radius;
                let q = left(next) * pen.radius;
                area += quad_area(pen, a + p, b + q, b - q, a - p);
            }
            if dot(heading, next) < 0.0 && size < Flatness { // a cusp
                area = max(area, saturate(pen.radius + 0.5 - length(b)) * min(pen.radius * 2.0, 1.0));
            }
            a = b;
            heading = next;
            steps_done += span;
            span = next_span(steps_done);
        }
    }
    return area;
}
//#end

// style holds the words of a pen, the last as a number.
fn stroke_cover(s: Placed, style: vec4f) -> f32 {
    let flags = u32(style.w);
    let cap = flags & 0xffu;
    let join = (flags >> 8u) & 0xffu;
    let scale = stretch(s.m);
    var w = window(s);
    var pen = Pen(mat2x2(1.0, 0.0, 0.0, 1.0), style.x, 0.71);
    var m = s.m;
    var offset = s.offset;
    if (flags & PenInPixels) == 0u {
        pen = Pen(s.m * (1.0 / scale), style.x * scale, length(w.half) * scale);
        m = mat2x2(scale, 0.0, 0.0, scale);
        offset = w.centre * -scale;
        w.half += style.x * style.z;
    } else {
        w.half *= 1.0 + 2.0 * style.x * style.z;
    }
    let straight = select(Flatness / scale, 0.0, pen.radius > ThinPen);
    let least_miter = select(3.0, style.y, join == MiterJoin);

    var area = 0.0;
    var here = vec2(0.0);
    var last = vec2(0);
    // heading is zero after a move or a part left out; room is the length of the last line.
    var heading = vec2(0.0);
    var room = 0.0;
    var fresh = false;
    for (var at = s.first; at < (s.end & (OnGrid - 1u)) && area < 1.0;) {
        let head = outline_words(at);
        let more = outline_words(at + 1u);
        let kind = head.z & ((1u << KindBits) - 1u);
        let value = bitcast<f32>(head.w);
        at += select(1u, 2u, kind >= Cubic);
        let away = kind >= Run && !touches(w, more, s.pivot);
        if kind < Run || away || (kind == Run && value < straight && any(bitcast<vec2i>(head.xy) != last)) {
            at += head.z >> KindBits;
            let point = select(bitcast<vec2i>(head.xy), last, kind == Turn);
            let to = m * vec2f(point - s.pivot) + offset;
            let chord = m * select(vec2f(point - last), bitcast<vec2f>(head.xy), kind == Turn);
            var first = select(direction(chord), -heading, kind == Cap);
            var then = first;
            var ahead = length(chord) * select(1.0, value, kind == Turn);
            //#if curve
            if kind == Cubic {
                let c = bitcast<vec4i>(more);
                first = direction(m * vec2f(select(select(c.xy, c.zw, all(c.xy == last)), point, all(c == last.xyxy)) - last));
                then = direction(m * vec2f(point - select(select(c.zw, c.xy, all(c.zw == point)), last, all(c == point.xyxy))));
                ahead *= CurveStraightFraction;
            }
            //#end
            if away || kind == Move {
                then = vec2(0.0);
            } else {
                let capped = fresh || kind == Cap;
                heading = select(heading, -first, fresh);
                let bare = is_zero(heading) || select(dot(heading, first) > 1.0 - 1e-7, cap == ButtCap, capped);
                if !bare && length(here) < pen.radius * style.z + pen.pixel {
                    let round_tip = select(join == RoundJoin, cap == RoundCap, capped);
                    area += turn_area(pen, here, heading, first, round_tip, capped, least_miter, select(min(room, ahead), 0.0, capped));
                }
                if kind == Line || kind == Run {
                    let side = left(first) * pen.radius;
                    area += quad_area(pen, here + side, to + side, to - side, here - side);
                }
                //#if curve
                if kind == Cubic {
                    area += swept_area(pen, curve(m, last, more, point), here, to, first, then);
                }
                //#end
            }
            here = to;
            last = point;
            heading = then;
            room = ahead;
            fresh = kind == Move && value == 0.0;
        }
    }
    return saturate(area);
}
//#end
