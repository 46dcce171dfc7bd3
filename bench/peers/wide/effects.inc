// A layer is used only where the picture needs one, and is given its bounds.

Draw clips() {
	return items(160, 160, 0, [](SkCanvas *c, int i, int) {
		for (int k = 0, d = 0; k < 4; k++, d += 12) {
			c->clipRRect(rounded(SkRect::MakeXYWH(d, 1.5 * d, 160 - d, 150 - 2 * d), 24), true);
			c->drawRect(square, ink(i + k));
		}
	});
}

Draw clipPaths() {
	std::vector<SkPath> paths;
	for (int j = 0; j < 4 * s.n; j++) paths.push_back(blob(j, 80, 90 - j % 4 * 12));
	return items(160, 160, 0, [=](SkCanvas *c, int i, int) {
		for (int k = 0; k < 4; k++) {
			c->clipPath(paths[4 * i + k], true);
			c->drawRect(square, ink(i + k));
		}
	});
}

Draw fades() {
	return items(160, 160, 0, [](SkCanvas *c, int i, int f) {
		c->saveLayerAlphaf(&square, 0.5 + 0.4 * std::sin((i + f) / 10.0));
		c->drawRRect(rounded(SkRect::MakeWH(120, 120), 12), ink(i));
		c->drawOval(SkRect::MakeXYWH(40, 40, 120, 120), ink(i + 1));
	});
}

Draw blends() {
	return items(160, 160, 0, [](SkCanvas *c, int i, int) {
		using enum SkBlendMode;
		const SkBlendMode modes[] = {kMultiply, kScreen, kOverlay, kDifference, kSoftLight, kLuminosity};
		SkPaint paint = ink(i + 1);
		paint.setBlendMode(modes[i % 6]);
		c->drawOval(square, paint);
	});
}

Draw shadows() {
	std::vector<SkPaint> paints(8, solid(0x60000000));
	for (int k = 0; k < 8; k++) paints[k].setMaskFilter(SkMaskFilter::MakeBlur(kNormal_SkBlurStyle, 4 + k * 4));
	// As in the cards workload, each is blurred once and drawn at the nearest whole pixel.
	std::vector<sk_sp<SkImage>> images;
	for (int k = 0; k < 8; k++) {
		int pad = 3 * (4 + k * 4);
		SkBitmap bitmap;
		bitmap.allocN32Pixels(180 + 2 * pad, 110 + 2 * pad);
		bitmap.eraseColor(0);
		SkCanvas(bitmap).drawRRect(panel.makeOffset(pad, pad), paints[k]);
		images.push_back(bitmap.asImage());
	}
	return items(180, 110, 100, [=](SkCanvas *c, int i, int) {
		int pad = 3 * (4 + i % 8 * 4);
		c->drawImage(images[i % 8], -pad, 4 - pad);
		c->drawRRect(panel, ink(i));
	});
}

void tiles(SkCanvas *c, int f) {
	SkPaint paint;
	for (int i = 0; i < s.n; i++) {
		SkPoint p = position(i, 3 * f, 180, 110);
		paint.setColor(colour(i));
		c->drawRect(panel.rect().makeOffset(std::floor(p.x()), std::floor(p.y())), paint);
	}
}

SkPaint blurring(float sigma) {
	SkPaint paint;
	paint.setImageFilter(SkImageFilters::Blur(sigma, sigma, nullptr));
	return paint;
}

Draw blur() {
	return [paint = blurring(24)](SkCanvas *c, int f) {
		c->saveLayer(SkRect::MakeWH(s.width, s.height), &paint);
		tiles(c, f);
	};
}

Draw backdrop() {
	SkRRect glass = rounded(SkRect::MakeWH(s.width, s.height).makeInset(s.height / 8, s.height / 8), 24);
	return [=, paint = blurring(16)](SkCanvas *c, int f) {
		tiles(c, f);
		c->clipRRect(glass, true);
		if (s.threads == 1) {
			c->saveLayer({&glass.rect(), nullptr, paint.getImageFilter(), 0});
		} else { // a band cannot read its neighbour's pixels, and so draws them again
			c->saveLayer(nullptr, &paint);
			c->clear(SK_ColorWHITE);
			tiles(c, f);
		}
		c->drawColor(0x60ffffff);
	};
}

sk_sp<SkImage> photo() {
	auto codec = SkJpegDecoder::Decode(sk_sp<const SkData>(read(s.file)), nullptr);
	if (!codec) die("cannot decode %s", s.file.c_str());
	SkBitmap bitmap;
	bitmap.allocN32Pixels(codec->dimensions().width(), codec->dimensions().height(), true);
	if (codec->getPixels(bitmap.pixmap()) != SkCodec::kSuccess) die("cannot decode %s", s.file.c_str());
	return bitmap.asImage()->withDefaultMipmaps();
}

const SkSamplingOptions smooth(SkFilterMode::kLinear, SkMipmapMode::kNearest);

Draw photograph(double spin) {
	return [=, image = photo(), paint = ink(0)](SkCanvas *c, int f) {
		zoom(c, f);
		c->rotate(spin * (10 + f % 20) * 180 / M_PI, s.width / 2, s.height / 2);
		c->drawImageRect(image, SkRect::MakeXYWH(0, (s.height - 0.75 * s.width) / 2, s.width, 0.75 * s.width), smooth, &paint);
	};
}

Draw thumbnails() {
	return items(128, 96, 0, [image = photo(), paint = ink(0)](SkCanvas *c, int, int) { c->drawImageRect(image, SkRect::MakeWH(128, 96), smooth, &paint); });
}
