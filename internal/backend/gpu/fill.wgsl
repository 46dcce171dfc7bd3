// The exact area of a pixel within an outline, by walking a stream of package pathtree.
// The pixel is the unit square about (0, 0).

//#if document
// Loops count a curve's parameter in integer steps, so that no rounding can keep them from ending.
const step_count = 65536u;
const step_length = 1.0 / 65536.0;

// The signed area of the pixel to the right of an edge.
fn edge(a: vec2f, b: vec2f) -> f32 {
    let y = clamp(vec2(a.y, b.y), vec2(-0.5), vec2(0.5));
    let d = b - a;
    let x = 0.5 - a.x - saturate((y - a.y) / select(d.y, 1.0, d.y == 0.0)) * d.x;
    let u = vec2(min(x.x, x.y), max(x.x, x.y));
    let c = saturate(u);
    let mean = ((c.y - c.x) * (c.y + c.x) * 0.5 + max(u.y - max(u.x, 1.0), 0.0)) / max(u.y - u.x, 1e-4);
    return (y.y - y.x) * select(mean, c.x, u.y - u.x < 1e-4);
}

// The most that m lengthens anything.
fn stretch(m: mat2x2f) -> f32 {
    return (length(vec2(m[0].x + m[1].y, m[0].y - m[1].x)) + length(vec2(m[0].x - m[1].y, m[0].y + m[1].x))) * 0.5;
}

// The pixel in an outline's own space, from its pivot.
struct Window {
    centre: vec2f,
    half: vec2f,
}

fn window(s: Placed) -> Window {
    let inverse = invert(s.m);
    return Window(inverse * -s.offset, (abs(inverse[0]) + abs(inverse[1])) * 0.51);
}

fn touches(w: Window, box: vec4u, pivot: vec2i) -> bool {
    let b = vec4f(bitcast<vec4i>(box) - pivot.xyxy) - w.centre.xyxy;
    return all(b.xy <= w.half) && all(b.zw >= -w.half);
}

//#if curve
// A cubic from its start, in powers of its parameter.
alias Curve = mat3x2f;

fn curve(m: mat2x2f, start: vec2i, controls: vec4u, end: vec2i) -> Curve {
    let c = bitcast<vec4i>(controls);
    let first = m * vec2f(c.xy - start);
    let second = m * vec2f(c.zw - c.xy);
    let third = m * vec2f(end - c.zw);
    return Curve(3.0 * first, 3.0 * (second - first), third - 2.0 * second + first);
}

fn curve_point(k: Curve, t: f32) -> vec2f { return ((k[2] * t + k[1]) * t + k[0]) * t; }

// How far the part from t, of length h, can be from its chord.
fn curve_bend(k: Curve, t: f32, h: f32) -> f32 {
    return h * h * 0.25 * max(length(k[1] + k[2] * (3.0 * t)), length(k[1] + k[2] * (3.0 * (t + h))));
}

// Curves are halved where they come near the pixel, with no stack: after a part, the
// next is as long as it can be and still start at a multiple of its length.
fn next_span(steps_done: u32) -> u32 { return steps_done & (~steps_done + 1u); }

fn curve_area(k: Curve, start: vec2f, end: vec2f) -> f32 {
    var area = 0.0;
    var a = start;
    var span = step_count;
    for (var steps_done = 0u; steps_done < step_count;) {
        let t = f32(steps_done) * step_length;
        let h = f32(span) * step_length;
        let b = select(start + curve_point(k, t + h), end, steps_done + span == step_count);
        let bend = curve_bend(k, t, h);
        if bend > Flatness && span > 1u && all(min(a, b) < vec2(0.5 + bend)) && all(max(a, b) > vec2(-0.5 - bend)) {
            span /= 2u;
        } else {
            area += edge(a, b);
            a = b;
            steps_done += span;
            span = next_span(steps_done);
        }
    }
    return area;
}
//#end

fn fill_cover(s: Placed) -> f32 {
    let w = window(s);
    let straight = Flatness / stretch(s.m);
    var area = 0.0;
    var pen = vec2(0.0);
    var last = vec2(0);
    for (var at = s.first; at < (s.end & (OnGrid - 1u));) {
        let head = outline_words(at);
        let more = outline_words(at + 1u);
        let kind = head.z & ((1u << KindBits) - 1u);
        at += select(1u, 2u, kind >= Cubic);
        if kind < Run || !touches(w, more, s.pivot) || (kind == Run && bitcast<f32>(head.w) < straight) {
            at += head.z >> KindBits;
            let point = bitcast<vec2i>(head.xy);
            let to = s.m * vec2f(point - s.pivot) + s.offset;
            area += select(0.0, edge(pen, to), kind == Line || kind == Run);
            //#if curve
            if kind == Cubic {
                area += curve_area(curve(s.m, last, more, point), pen, to);
            }
            //#end
            pen = to;
            last = point;
        }
    }
    return select(min(abs(area), 1.0), abs(area - 2.0 * round(area * 0.5)), (s.end & EvenOdd) != 0u);
}
//#end
