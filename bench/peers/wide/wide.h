// Skia's side of the wide pass. Each drawing mirrors the one of the same name in
// ../../internal/scenes, whose table supplies the options.
#pragma once
#include <functional>
#include <string>

#include "../common/bench.h"
#include "include/core/SkCanvas.h"

struct Setup {
	std::string font, file;
	float width, height, size; // in units; size is the font's
	int n, threads;
};

// Draws frame f within the canvas's clip. Threads call it concurrently.
using Draw = std::function<void(SkCanvas *c, int f)>;

// Builds what the drawing keeps between frames, which is not timed.
Draw load(const std::string &drawing, const Setup &setup);
