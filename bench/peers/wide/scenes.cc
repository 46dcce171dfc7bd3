// The drawings, and what they share. They are one unit, since Skia's headers are slow to compile.
#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include <hb.h>

#include "include/codec/SkCodec.h"
#include "include/codec/SkJpegDecoder.h"
#include "include/core/SkBitmap.h"
#include "include/core/SkBlurTypes.h"
#include "include/core/SkData.h"
#include "include/core/SkFont.h"
#include "include/core/SkFontMgr.h"
#include "include/core/SkImage.h"
#include "include/core/SkMaskFilter.h"
#include "include/core/SkPathBuilder.h"
#include "include/core/SkPathEffect.h"
#include "include/core/SkRRect.h"
#include "include/core/SkTextBlob.h"
#include "include/core/SkTypeface.h"
#include "include/effects/SkDashPathEffect.h"
#include "include/effects/SkGradient.h"
#include "include/effects/SkImageFilters.h"
#include "include/ports/SkFontMgr_empty.h"
#include "wide.h"

namespace {

Setup s;
const SkRect square = SkRect::MakeWH(160, 160);
const SkRRect panel = SkRRect::MakeRectXY(SkRect::MakeWH(180, 110), 12, 12);

SkPoint pt(double x, double y) { return {float(x), float(y)}; }
SkRRect rounded(SkRect r, float radius) { return SkRRect::MakeRectXY(r, radius, radius); }
SkColor colour(int i, int alpha = 255) { return SkColorSetARGB(alpha, i * 37 % 200, i * 73 % 200, i * 151 % 200); }

SkPaint solid(SkColor c) {
	SkPaint paint;
	paint.setColor(c);
	paint.setAntiAlias(true);
	return paint;
}

SkPaint ink(int i, int alpha = 255) { return solid(colour(i, alpha)); }

SkPaint stroke(SkPaint paint, float width) {
	paint.setStroke(true);
	paint.setStrokeWidth(width);
	return paint;
}

double noise(int i) {
	uint32_t h = i * 0x9e3779b1u;
	h = (h ^ h >> 15) * 0x85ebca6bu;
	return (h ^ h >> 13) / 0x1p32;
}

SkPoint position(int i, int f, float w, float h) {
	auto wrap = [](double v, double period) { return v - period * std::floor(v / period); };
	return pt(wrap(i * 97.3 + f * (0.7 + i % 7 * 0.31), s.width - w), wrap(i * 331.7 + f * (0.4 + i % 5 * 0.23), s.height - h));
}

void zoom(SkCanvas *c, int f) {
	float scale = std::pow(1.01, f % 20) + f * 1e-4;
	c->concat(SkMatrix().setScale(scale, scale, s.width / 2, s.height / 2));
}

// Moves n items of a size, whose ink reaches pad further, and skips those outside the band.
template <class Item> Draw items(float w, float h, float pad, Item item) {
	return [=](SkCanvas *c, int f) {
		SkRect band = c->getLocalClipBounds();
		for (int i = 0; i < s.n; i++) {
			SkPoint p = position(i, f, w, h);
			if (p.y() + h + pad < band.top() || p.y() - pad > band.bottom()) continue;
			SkAutoCanvasRestore restore(c, true);
			c->translate(p.x(), p.y());
			item(c, i, f);
		}
	};
}

sk_sp<SkData> read(const std::string &file) {
	sk_sp<SkData> data = SkData::MakeFromFileName(file.c_str());
	if (!data) die("cannot read %s", file.c_str());
	return data;
}

std::string readText() {
	sk_sp<SkData> data = read(s.file);
	std::string text(static_cast<const char *>(data->data()), data->size());
	std::replace_if(text.begin(), text.end(), [](unsigned char c) { return isspace(c); }, ' ');
	return text;
}

#include "shapes.inc"
#include "effects.inc"
#include "text.inc"

} // namespace

Draw load(const std::string &name, const Setup &setup) {
	s = setup;
	const std::map<std::string, Draw (*)()> drawings = {
		{"pages", pages}, {"page-zoom", pageZoom}, {"tilted", [] { return labels(0); }}, {"spinning", [] { return labels(0.01); }},
		{"panels", panels}, {"shapes", shapes}, {"dots", dots}, {"dashes", dashes}, {"chart", chart}, {"gradients", gradients}, {"drawing", drawing},
		{"clips", clips}, {"clip-paths", clipPaths}, {"fades", fades}, {"blends", blends}, {"shadows", shadows}, {"blur", blur}, {"backdrop", backdrop},
		{"photo-scaled", [] { return photograph(0); }}, {"photo-rotated", [] { return photograph(0.01); }}, {"thumbnails", thumbnails},
	};
	if (!drawings.contains(name)) die("unknown drawing %s", name.c_str());
	return drawings.at(name)();
}
