// Draws the lower-case alphabet with FreeType, as rows of coverage bytes on
// standard output: one row of cells for each size from 11 to 14 pixels.
//
//	freetype FONT none|light
#include <stdio.h>
#include <string.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

enum { CELL = 20, LETTERS = 26, WIDTH = CELL * LETTERS, PEN = 3, DESCENT = 5 };

int main(int argc, char **argv) {
	FT_Library library;
	FT_Face face;
	if (argc != 3 || FT_Init_FreeType(&library) || FT_New_Face(library, argv[1], 0, &face)) return 1;
	int flags = FT_LOAD_NO_BITMAP | (strcmp(argv[2], "light") ? FT_LOAD_NO_HINTING : FT_LOAD_TARGET_LIGHT);
	for (int size = 11; size <= 14; size++) {
		unsigned char pixels[CELL * WIDTH] = {0};
		FT_Bitmap row = {.rows = CELL, .width = WIDTH, .pitch = WIDTH, .buffer = pixels, .num_grays = 256, .pixel_mode = FT_PIXEL_MODE_GRAY};
		if (FT_Set_Pixel_Sizes(face, 0, size)) return 1;
		for (int i = 0; i < LETTERS; i++) {
			if (FT_Load_Char(face, 'a' + i, flags)) return 1;
			// The pens take each quarter of a pixel in turn.
			FT_Outline_Translate(&face->glyph->outline, (CELL * i + PEN) * 64 + i % 4 * 16, DESCENT * 64);
			if (FT_Outline_Get_Bitmap(library, &face->glyph->outline, &row)) return 1;
		}
		fwrite(pixels, 1, sizeof pixels, stdout);
	}
	return 0;
}
