// Times one drawing of the wide pass, with a horizontal band for each thread.
#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <cstdarg>
#include <cstdio>
#include <map>
#include <thread>
#include <vector>

#include "include/core/SkBitmap.h"
#include "include/core/SkGraphics.h"
#include "include/core/SkMilestone.h"
#include "include/core/SkStream.h"
#include "include/core/SkSurface.h"
#include "include/encode/SkPngEncoder.h"
#include "wide.h"

void die(const char *format, ...) {
	va_list args;
	va_start(args, format);
	vfprintf(stderr, format, args);
	va_end(args);
	fputc('\n', stderr);
	exit(1);
}

static double nowMs() {
	return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

int main(int argc, char **argv) {
	std::map<std::string, std::string> flags;
	for (int i = 1; i + 1 < argc; i += 2) flags[argv[i]] = argv[i + 1];
	auto number = [&](const char *flag) { return float(atof(flags[flag].c_str())); };
	Setup s{flags["--font"], flags["--file"], number("--width"), number("--height"), number("--size"), int(number("--n")), int(number("--threads"))};
	float scale = number("--scale"), limit = 1e3 * number("--limit");
	int frames = number("--frames"), warmUp = number("--warm-up");
	SkColor background = strtoul(flags["--background"].c_str(), nullptr, 16);
	if (argc % 2 == 0 || s.width < 1 || s.height < 1 || scale <= 0 || s.threads < 1 || frames < 1 || warmUp < 1)
		die("usage: `go run ./bench wide -v` shows how to call %s", argv[0]);

	SkGraphics::Init(); // selects the AVX2 routines
	SkGraphics::SetFontCacheLimit(64 << 20);
	SkBitmap target;
	target.allocN32Pixels(s.width * scale, s.height * scale);
	target.eraseColor(background);
	Draw draw = load(flags["--drawing"], s);

	int f = 0;
	pthread_barrier_t barrier;
	pthread_barrier_init(&barrier, nullptr, s.threads);
	std::vector<sk_sp<SkSurface>> surfaces; // all on the same pixels
	for (int t = 0; t < s.threads; t++) surfaces.push_back(SkSurfaces::WrapPixels(target.pixmap()));
	auto band = [&](int t) {
		if (s.threads > 1) pthread_barrier_wait(&barrier);
		SkCanvas *c = surfaces[t]->getCanvas();
		c->save();
		c->clipIRect({0, target.height() * t / s.threads, target.width(), target.height() * (t + 1) / s.threads});
		if (flags.at("--drawing") != "gradients") c->clear(background); // they cover everything
		c->scale(scale, scale);
		draw(c, f);
		c->restoreToCount(1);
		if (s.threads > 1) pthread_barrier_wait(&barrier);
	};
	for (int t = 1; t < s.threads; t++) std::thread([&, t] { for (;;) band(t); }).detach();

	// Draws most frames, or as few as least if they take over limit milliseconds.
	auto run = [&](size_t most, size_t least, double limit) {
		std::vector<double> times;
		for (double begun = nowMs(); times.size() < most; f++) {
			double start = nowMs();
			if (limit > 0 && times.size() >= least && start - begun > limit) break;
			band(0);
			times.push_back(nowMs() - start);
		}
		return times;
	};
	double first = run(warmUp, 1, limit / 2)[0];
	std::vector<double> times = run(frames, 3, limit);
	if (const std::string &png = flags["--png"]; !png.empty()) {
		SkFILEWStream out(png.c_str());
		if (!out.isValid() || !SkPngEncoder::Encode(&out, target.pixmap(), {})) die("cannot write %s", png.c_str());
	}
	std::sort(times.begin(), times.end());
	printf("{\"engine\":\"skia\",\"workload\":\"%s\",\"first_ms\":%.4f,\"median_ms\":%.4f,\"p99_ms\":%.4f,\"threads\":%d,\"note\":\"Skia m%d raster\"}\n",
	       flags["--workload"].c_str(), first, times[times.size() / 2], times[(times.size() * 99 + 99) / 100 - 1], s.threads, SK_MILESTONE);
	exit(0); // the workers still wait at the barrier
}
