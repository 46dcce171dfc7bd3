// The blends that fixed-function blending cannot do, by the formulas of W3C
// Compositing and Blending Level 1.

//#if backdrop
// Combines premultiplied colours with channels from 0 to 255.
fn blend(mode: i32, src: vec4f, dst: vec4f) -> vec4f {
    let sa = src.a * unit;
    let da = dst.a * unit;
    switch mode {
        case Src: { return src; }
        case SrcIn: { return src * da; }
        case SrcOut: { return src * (1.0 - da); }
        case DstAtop: { return src * (1.0 - da) + dst * sa; }
        case Plus: { return src + dst; }
        default: {}
    }
    let mixed = mix_colors(mode, straighten(src), straighten(dst));
    return src * (1.0 - da) + dst * (1.0 - sa) + vec4(mixed, 1.0) * (src.a * da);
}

// Division is not exact on a GPU, and dodge and burn jump at 1.
fn straighten(c: vec4f) -> vec3f {
    return select(c.rgb / max(c.a, 1.0), vec3(1.0), c.rgb >= c.aaa);
}

fn mix_colors(mode: i32, s: vec3f, d: vec3f) -> vec3f {
    switch mode {
        case Multiply: { return s * d; }
        case Overlay: { return hard_light(d, s); }
        case Darken: { return min(s, d); }
        case Lighten: { return max(s, d); }
        case ColorDodge: { return saturate(d / max(1.0 - s, vec3(1e-9))); }
        case ColorBurn: { return 1.0 - saturate((1.0 - d) / max(s, vec3(1e-9))); }
        case HardLight: { return hard_light(s, d); }
        case SoftLight: {
            let light = select(sqrt(d), ((16.0 * d - 12.0) * d + 4.0) * d, d <= vec3(0.25));
            return d + (2.0 * s - 1.0) * select(light - d, d * (1.0 - d), s <= vec3(0.5));
        }
        case Difference: { return abs(s - d); }
        case Exclusion: { return s + d - 2.0 * s * d; }
        default: {}
    }
    var c = select(s, d, mode == Saturation || mode == Luminosity);
    if mode == Hue || mode == Saturation {
        let other = select(s, d, mode == Hue);
        c = (c - least(c)) * ((most(other) - least(other)) / max(most(c) - least(c), 1e-9));
    }
    return with_luminosity(c, luminosity(select(d, s, mode == Luminosity)));
}

fn hard_light(s: vec3f, d: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - s) * (1.0 - d), 2.0 * s * d, s <= vec3(0.5));
}

fn least(c: vec3f) -> f32 { return min(c.r, min(c.g, c.b)); }
fn most(c: vec3f) -> f32 { return max(c.r, max(c.g, c.b)); }
fn luminosity(c: vec3f) -> f32 { return dot(c, vec3(0.3, 0.59, 0.11)); }

// Moves c to l, and then towards grey until it is in gamut.
fn with_luminosity(c: vec3f, l: f32) -> vec3f {
    let chroma = c - luminosity(c);
    return l + chroma * min(1.0, min(l / max(-least(chroma), 1e-9), (1.0 - l) / max(most(chroma), 1e-9)));
}
//#end
