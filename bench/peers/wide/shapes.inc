// Paths that do not change are kept.

Draw panels() {
	SkRRect border = rounded(panel.rect().makeInset(0.5, 0.5), 11.5);
	return items(180, 110, 0, [=](SkCanvas *c, int i, int) {
		c->drawRRect(panel, ink(i, 128));
		c->drawRRect(border, stroke(ink(i + 1), 1));
	});
}

SkPath blob(int seed, float centre, float radius) {
	const int corners = 7;
	auto at = [=](int j) {
		double angle = 2 * M_PI * j / corners, r = radius * (0.5 + 0.5 * noise(seed * corners + j % corners));
		return pt(centre + r * std::cos(angle), centre + r * std::sin(angle));
	};
	SkPathBuilder b;
	b.moveTo((at(0) + at(1)) * 0.5f);
	for (int j = 1; j <= corners; j++) b.quadTo(at(j), (at(j) + at(j + 1)) * 0.5f);
	return b.close().detach();
}

Draw shapes() {
	std::vector<SkPath> paths;
	for (int i = 0; i < s.n; i++) paths.push_back(blob(i, 10, 10));
	return items(20, 20, 0, [=](SkCanvas *c, int i, int) { c->drawPath(paths[i], ink(i)); });
}

Draw dots() {
	return [](SkCanvas *c, int f) {
		for (int i = 0; i < s.n; i++) { // drawOval culls by bounds
			SkPoint p = position(i, f, 0, 0);
			float d = 3 + 6 * noise(i);
			c->drawOval(SkRect::MakeXYWH(p.x(), p.y(), d, d), ink(i, 160));
		}
	};
}

template <class Y> SkPathBuilder plot(Y y) {
	SkPathBuilder b;
	b.incReserve(s.n + 3);
	b.moveTo(pt(0, y(0, 0)));
	for (int j = 1; j < s.n; j++) {
		double x = double(s.width) * j / (s.n - 1);
		b.lineTo(pt(x, y(j, x)));
	}
	return b;
}

Draw dashes() {
	std::vector<SkPath> waves;
	for (int y = 10; y < s.height; y += 20) waves.push_back(plot([=](int, double x) { return y + 8 * std::sin(x / 30 + y); }).detach());
	return [=](SkCanvas *c, int f) {
		const float intervals[] = {9, 5};
		SkPaint paint = stroke(ink(0), 2);
		paint.setPathEffect(SkDashPathEffect::Make(intervals, 0.37 * f));
		for (size_t i = 0; i < waves.size(); i++) {
			paint.setColor(colour(i));
			if (!c->quickReject(waves[i].getBounds().makeOutset(1, 1))) c->drawPath(waves[i], paint);
		}
	};
}

Draw chart() {
	return [](SkCanvas *c, int f) {
		float band = s.height / 4;
		for (int k = 0; k < 4; k++) {
			float floor = band * (k + 1);
			if (c->quickReject(SkRect::MakeLTRB(0, floor - 0.9 * band, s.width, floor - 2))) continue;
			SkPathBuilder b = plot([=](int j, double) { return floor - band * (0.4 + 0.3 * std::sin((j + f) / 40.0 + k) + 0.15 * noise(4 * (j + f) + k)); });
			SkPath series = b.snapshot();
			c->drawPath(b.lineTo(s.width, floor).lineTo(0, floor).detach(), ink(k + 1, 64));
			SkPaint line = stroke(ink(k + 1), 1.5);
			line.setStrokeJoin(SkPaint::kBevel_Join);
			c->drawPath(series, line);
		}
	};
}

Draw gradients() {
	return [](SkCanvas *c, int f) {
		const SkColor4f colours[] = {SkColor4f::FromColor(colour(1)), SkColors::kWhite, SkColor4f::FromColor(colour(5))};
		const float offsets[] = {0, 0.4, 1};
		SkGradient stops({colours, offsets, SkTileMode::kClamp}, {});
		float w = std::ceil(s.width / 3), h = s.height, y = h * (0.5 + 0.2 * std::sin(f / 10.0)), x = 0;
		const SkPoint ends[] = {{0, 0}, {w, y}};
		for (auto shader : {SkShaders::LinearGradient(ends, stops), SkShaders::RadialGradient(pt(1.5 * w, y), h / 2, stops), SkShaders::SweepGradient(pt(2.5 * w, y), stops)}) {
			SkPaint paint;
			paint.setShader(shader);
			c->drawRect(SkRect::MakeXYWH(x, 0, w, h), paint);
			x += w;
		}
	};
}

Draw drawing() {
	Shape *parsed;
	std::vector<SkPath> paths(svg_parse(readText().data(), &parsed));
	for (size_t k = 0; k < paths.size(); k++) {
		SkPathBuilder b;
		const Point *p = parsed[k].pts;
		for (int i = 0; i < parsed[k].nverbs; i++) {
			switch (parsed[k].verbs[i]) {
			case 'M': b.moveTo(p->x, p->y), p++; break;
			case 'L': b.lineTo(p->x, p->y), p++; break;
			case 'C': b.cubicTo(p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y), p += 3; break;
			case 'Z': b.close(); break;
			}
		}
		paths[k] = b.detach();
		if (!parsed[k].fill && !parsed[k].stroke) parsed[k].fill = SK_ColorBLACK;
	}
	return [=](SkCanvas *c, int f) {
		zoom(c, f);
		c->translate(s.width / 2, 0); // svg_parse fits it to WIDTH x HEIGHT
		c->scale(s.height / HEIGHT, s.height / HEIGHT);
		c->translate(-WIDTH / 2, 0);
		for (size_t k = 0; k < paths.size(); k++) { // drawPath culls by bounds
			if (parsed[k].fill) c->drawPath(paths[k], solid(parsed[k].fill));
			if (parsed[k].stroke) c->drawPath(paths[k], stroke(solid(parsed[k].stroke), parsed[k].stroke_width));
		}
	};
}
