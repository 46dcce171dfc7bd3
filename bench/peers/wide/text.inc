// HarfBuzz runs are kept as text blobs.

struct Typesetter {
	hb_font_t *shaper = hb_font_create(hb_face_create(hb_blob_create_from_file(s.font.c_str()), 0));
	hb_buffer_t *buffer = hb_buffer_create();
	SkFont font{SkFontMgr_New_Custom_Empty()->makeFromData(read(s.font)), s.size};

	explicit Typesetter(bool snap) {
		font.setEdging(SkFont::Edging::kAntiAlias);
		font.setHinting(SkFontHinting::kNone);
		font.setSubpixel(true);
		font.setBaselineSnap(snap);
	}

	// The text with white space folded, and without digits and what the font lacks.
	std::vector<uint32_t> runes() {
		hb_buffer_clear_contents(buffer);
		hb_buffer_add_utf8(buffer, readText().c_str(), -1, 0, -1);
		std::vector<uint32_t> text;
		unsigned n;
		hb_glyph_info_t *info = hb_buffer_get_glyph_infos(buffer, &n);
		while (n && info[n - 1].codepoint == ' ') n--;
		for (hb_codepoint_t i = 0, before = ' ', id; i < n; before = info[i++].codepoint) {
			hb_codepoint_t r = info[i].codepoint;
			if ((r != ' ' || before != ' ') && (r < '0' || r > '9') && hb_font_get_nominal_glyph(shaper, r, &id)) text.push_back(r);
		}
		if (int(text.size()) <= s.n) die("the text is too short");
		return text;
	}

	sk_sp<SkTextBlob> shape(const uint32_t *text, int length) {
		for (; length && text[0] == ' '; length--) text++;
		while (length && text[length - 1] == ' ') length--;
		hb_buffer_clear_contents(buffer);
		hb_buffer_add_utf32(buffer, text, length, 0, length);
		hb_buffer_guess_segment_properties(buffer);
		hb_shape(shaper, buffer, nullptr, 0);
		unsigned n;
		const hb_glyph_info_t *info = hb_buffer_get_glyph_infos(buffer, &n);
		const hb_glyph_position_t *pos = hb_buffer_get_glyph_positions(buffer, nullptr);
		float scale = s.size / hb_face_get_upem(hb_font_get_face(shaper));
		bool level = std::all_of(pos, pos + n, [](auto p) { return p.y_offset == 0; });
		SkTextBlobBuilder builder;
		const auto &run = level ? builder.allocRunPosH(font, n, 0) : builder.allocRunPos(font, n);
		for (int i = 0, pen = 0; i < int(n); pen += pos[i++].x_advance) {
			run.glyphs[i] = info[i].codepoint;
			if (level) run.pos[i] = (pen + pos[i].x_offset) * scale;
			else run.points()[i] = pt((pen + pos[i].x_offset) * scale, -pos[i].y_offset * scale);
		}
		return builder.make();
	}
};

Draw typeset(int screens, bool zooms) {
	struct Line { sk_sp<SkTextBlob> blob; float x, y; };
	Typesetter t(!zooms);
	std::vector<uint32_t> text = t.runes();
	std::vector<std::vector<Line>> lines(screens);
	for (int screen = 0, i = 0; screen < screens; screen++)
		for (float y = s.size; y + 0.3 * s.size < s.height; y += std::ceil(1.3 * s.size))
			for (float x = 4; x < s.width; x += 60 * s.size) lines[screen].push_back({t.shape(&text[i++ * s.n % (text.size() - s.n)], s.n), x, y});
	return [=](SkCanvas *c, int f) {
		if (zooms) zoom(c, f);
		SkRect band = c->getLocalClipBounds().makeOutset(0, 1.2 * s.size); // tighter than a blob's own bounds
		for (const Line &l : lines[f % screens])
			if (l.y > band.top() && l.y < band.bottom()) c->drawTextBlob(l.blob, l.x, l.y, SkPaint());
	};
}

Draw pages() { return typeset(4, false); }
Draw pageZoom() { return typeset(1, true); }

Draw labels(double spin) {
	Typesetter t(false);
	std::vector<sk_sp<SkTextBlob>> blobs;
	for (int i = 0; i < s.n; i++) {
		std::string label = "Rotated label " + std::to_string(i);
		blobs.push_back(t.shape(std::vector<uint32_t>(label.begin(), label.end()).data(), label.size()));
	}
	return items(0, 0, 80, [=](SkCanvas *c, int i, int f) {
		c->rotate((0.3 + i % 12 * 0.5 + f * spin) * 180 / M_PI);
		c->drawTextBlob(blobs[i], -50, 0, SkPaint());
	});
}
