// Places the shapes of a document, as package frame specifies. The instance index is
// the address of a draw, whose paint is the address of its camera.

//#if document
@group(1) @binding(0) var shapes: texture_2d<u32>;
@group(1) @binding(1) var outlines: texture_2d<u32>;
@group(1) @binding(2) var gradients: texture_2d<u32>;

fn document_element(i: u32) -> vec2u { return vec2(i % DocumentWidth, i / DocumentWidth); }
fn shape_words(shape: u32, i: u32) -> vec4u { return textureLoad(shapes, document_element(shape * 4u + i), 0); }
fn outline_words(i: u32) -> vec4u { return textureLoad(outlines, document_element(i), 0); }
fn gradient_floats(i: u32) -> vec4f { return bitcast<vec4f>(textureLoad(gradients, document_element(i), 0)); }

fn matrix(v: vec4f) -> mat2x2f { return mat2x2(v.xy, v.zw); }

fn invert(m: mat2x2f) -> mat2x2f {
    return mat2x2(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m));
}

// An outline on the device: its point v is at m * (v - pivot) + offset.
struct Placed {
    m: mat2x2f,
    pivot: vec2i,
    offset: vec2f,
    first: u32,
    end: u32, // with the flags
}

// Where a point of the grid is, from the draw's origin.
fn on_device(camera: u32, point: vec2i) -> vec2f {
    let eye = words(camera + 1u);
    return matrix(floats(camera)) * vec2f(point - bitcast<vec2i>(eye.xy)) + bitcast<vec2f>(eye.zw);
}

fn on_grid(camera: u32) -> Placed {
    let eye = words(camera + 1u);
    return Placed(matrix(floats(camera)), bitcast<vec2i>(eye.xy), bitcast<vec2f>(eye.zw), 0u, 0u);
}

fn from_pixel(s: Placed, pixel: vec2f) -> Placed { return Placed(s.m, s.pivot, s.offset - pixel, s.first, s.end); }

fn placed(shape: u32, camera: u32) -> Placed {
    let w = shape_words(shape, 2u);
    let grid = on_grid(camera);
    if (w.w & OnGrid) != 0u {
        return Placed(grid.m, grid.pivot, grid.offset, w.z, w.w);
    }
    return Placed(grid.m * matrix(bitcast<vec4f>(shape_words(shape, 1u))), vec2(0), on_device(camera, bitcast<vec2i>(w.xy)), w.z, w.w);
}

fn shape_color(shape: u32, draw: vec4u) -> vec4f { return round(channels(shape_words(shape, 3u).x) * channels(draw.x).a * unit); }

// The words of a shape's pen, the last as a number.
fn shape_pen(shape: u32) -> vec4f {
    let pen = outline_words(shape_words(shape, 3u).y);
    return vec4(bitcast<vec3f>(pen.xyz), f32(pen.w));
}

//#if gradient
// Gives a quad the gradient of a shape, or no paint.
fn with_gradient(quad: Quad, shape: u32, camera: u32) -> Quad {
    var q = quad;
    q.paint = vec4(0);
    let number = shape_words(shape, 3u).w;
    if number != 0u {
        // The paint's origin is the pixel at the camera's pivot, or at the shape's
        // origin if that is in reach.
        let paint = (number - 1u) * 4u;
        let anchor = on_device(camera, bitcast<vec2i>(shape_words(shape, 2u).xy));
        let pixel = select(vec2(0.0), floor(anchor), abs(anchor) < vec2(f32(DocumentWidth)));
        let m = matrix(gradient_floats(paint + 1u)) * invert(matrix(floats(camera)));
        let head = bitcast<vec4i>(textureLoad(gradients, document_element(paint), 0));
        q.paint = vec4(head.x, vec2i(q.outline_at.zw + pixel), head.w);
        q.a = vec4(m[0], m[1]);
        q.b = gradient_floats(paint + 2u) + vec4(m * (pixel - anchor), 0.0, 0.0);
        q.c = gradient_floats(paint + 3u);
    }
    return q;
}
//#end

@vertex
fn document_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) address: u32) -> Quad {
    let place = words(address);
    let draw = words(address + 1u);
    let camera = draw.w;
    let origin = vec2f(bitcast<vec2i>(place.zw));
    let shape = index / 6u;
    let s = placed(shape, camera);

    var q = clipped_quad(draw.z);
    q.color = shape_color(shape, draw);
    q.outline_m = vec4(s.m[0], s.m[1]);
    q.outline = vec4(bitcast<vec2u>(s.pivot), s.first, s.end);
    q.outline_at = vec4(s.offset, origin);
    q.outline_clip = vec2(shape, address);
    var pad = 0.0;
    //#if stroke
    q.pen = shape_pen(shape);
    pad = select(0.0, q.pen.x * q.pen.z, (u32(q.pen.w) & PenInPixels) != 0u);
    //#end

    // The box's corners are found apart, so that a shape that is small on the device
    // is exact however large the document is.
    let box = bitcast<vec4i>(shape_words(shape, 0u));
    let corners = array(on_device(camera, box.xy), on_device(camera, box.zy), on_device(camera, box.xw), on_device(camera, box.zw));
    let least = min(min(corners[0], corners[1]), min(corners[2], corners[3]));
    let most = max(max(corners[0], corners[1]), max(corners[2], corners[3]));
    pad += 0.01 + 1e-6 * length(most - least);
    let low = max(floor(least - pad) + origin, vec2f(halves(place.x)));
    let high = min(ceil(most + pad) + origin, vec2f(halves(place.y)));
    let seen = all(low < high) && q.color.a > 0.0;
    let corner = ((vec2(0x32u, 0x2cu) >> vec2(index % 6u)) & vec2(1u)) != vec2(0u);
    q.position = clip_space(select(vec2(0.0), select(low, high, corner), seen), draw.y);

    //#if gradient
    q = with_gradient(q, shape, camera);
    //#end
    return q;
}

//#if shapeclip
// A pixel on a clip's edge tries this many nodes of the index, and this many shapes.
const most_nodes = 512;
const most_shapes = 32;

// A walk of the index of clipped shapes, for those after one shape and up to another.
struct Search {
    after: u32,
    last: u32,
    at: u32,
    end: u32,
    nodes: i32,
}

// The next shape whose box touches the pixel, or 0.
fn next_shape(search: ptr<function, Search>, grid: Placed) -> u32 {
    let w = window(grid);
    while (*search).at < (*search).end && (*search).nodes < most_nodes {
        let node = outline_words((*search).at);
        let box = outline_words((*search).at + 1u);
        let near = Window(w.centre, w.half * (1.0 + 2.0 * bitcast<f32>(node.w)));
        (*search).at += 2u;
        (*search).nodes++;
        if node.y <= (*search).after || node.x > (*search).last || !touches(near, box, grid.pivot) {
            (*search).at += node.z;
        } else if node.z == 0u {
            return node.x;
        }
    }
    return 0u;
}

// The alpha of a shape's paint at the pixel of q, which is in the same draw.
fn shape_alpha(q: Quad, shape: u32, draw: vec4u) -> f32 {
    var alpha = shape_color(shape, draw).a * unit;
    //#if gradient
    let g = with_gradient(q, shape, draw.w);
    if g.paint.x != 0 {
        alpha *= painted(g, vec2i(q.position.xy) - g.paint.yz).a * unit;
    }
    //#end
    return alpha;
}

// The area of the pixel within the clips of a shape that are numbered above after, and
// the Pen of the outermost that has an edge there and several shapes.
struct Clipped {
    area: f32,
    group: u32,
}

fn clipped(shape: u32, after: u32, camera: u32, pixel: vec2f) -> Clipped {
    var c = Clipped(1.0, 0u);
    for (var clip = shape_words(shape, 3u).z; clip > after && c.area > 0.0;) {
        let style = shape_words(clip - 1u, 3u);
        let area = round(fill_cover(from_pixel(placed(clip - 1u, camera), pixel)) * 255.0) / 255.0;
        c = Clipped(c.area * area, select(c.group, style.y, style.y != 0u && area < 0.999));
        clip = style.z;
    }
    return c;
}

// What its clips leave of a shape. Where they cover c of the pixel, and the later shapes
// in them let t through, a layer would show c*t of it. Those shapes, drawn in this same
// way, will let 1 - c*(1-t) through, so its share is the ratio of the two.
fn clip_share(q: Quad, pixel: vec2f) -> f32 {
    let own = q.outline_clip.x;
    let draw = words(q.outline_clip.y + 1u);
    let c = clipped(own, 0u, draw.w, pixel);
    if c.group == 0u || c.area == 0.0 {
        return c.area;
    }
    let index = outline_words(c.group);
    let grid = from_pixel(on_grid(draw.w), pixel);
    var search = Search(own, index.y, index.z, index.w, 0);
    var t = 1.0;
    for (var i = 0; i < most_shapes && t > 0.0; i++) {
        let shape = next_shape(&search, grid);
        if shape == 0u {
            break;
        }
        // It shares the clips that come before this shape.
        let cover = outline_cover(from_pixel(placed(shape, draw.w), pixel), shape_pen(shape)) * clipped(shape, own, draw.w, pixel).area;
        t *= saturate(1.0 - cover * shape_alpha(q, shape, draw));
    }
    return c.area * t / (1.0 - c.area * (1.0 - t));
}
//#end

// The area of the pixel within a shape, before its clips.
fn outline_cover(s: Placed, pen: vec4f) -> f32 {
    //#if stroke
    if pen.x > 0.0 {
        return stroke_cover(s, pen);
    }
    //#end
    return fill_cover(s);
}

fn document_cover(q: Quad) -> f32 {
    let pixel = q.position.xy - q.outline_at.zw;
    let s = Placed(matrix(q.outline_m), bitcast<vec2i>(q.outline.xy), q.outline_at.xy - pixel, q.outline.z, q.outline.w);
    var pen = vec4(0.0);
    //#if stroke
    pen = q.pen;
    //#end
    var cover = outline_cover(s, pen);
    //#if shapeclip
    if cover > 0.0 {
        cover *= clip_share(q, pixel);
    }
    //#end
    return round(cover * 255.0);
}
//#end
