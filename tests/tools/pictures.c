/* The command's .png and .gif files, read back. */
#include "render/colours.h"
#include "support.h"

#include <gif_lib.h>
#include <png.h>
#include <stdlib.h>

Test(pictures, a_png_shows_the_balls_on_the_background)
{
    const scratch_file file = write_scratch_file("picture.PNG", "old", 3);
    cr_assert_eq(CAROM("run", "pendulum", "--steps=2", "-o", file.path)->status, 0);
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, file.path), "%s", image.message);
    cr_assert(image.width == 960 && image.height == 600);
    const size_t area = (size_t)image.width * image.height;
    png_color *const pixels = calloc(area, sizeof *pixels);
    image.format = PNG_FORMAT_RGB;
    cr_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL), "%s", image.message);

    size_t background = 0, red = 0, blue = 0;
    for (const png_color *p = pixels; p < pixels + area; p++) {
        background += (p->red << 16 | p->green << 8 | p->blue) == COLOUR_BACKGROUND;
        red += p->red > 2 * p->green;
        blue += p->blue > 3 * p->red;
    }
    cr_expect(background > area * 9 / 10 && red > 500 && blue > 500, "%zu, %zu, %zu", background, red, blue);
    free(pixels);
    remove_scratch_file(&file);
}

/* The fraction of the picture's middle that is far from grey, and so shows dynamic bodies. */
static double colourful_middle(const char *path)
{
    enum { HALF_SIDE = 60 };
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, path), "%s", image.message);
    png_color *const pixels = calloc((size_t)image.width * image.height, sizeof *pixels);
    image.format = PNG_FORMAT_RGB;
    cr_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL), "%s", image.message);
    int count = 0;
    for (size_t y = image.height / 2 - HALF_SIDE; y < image.height / 2 + HALF_SIDE; y++) {
        for (size_t x = image.width / 2 - HALF_SIDE; x < image.width / 2 + HALF_SIDE; x++) {
            const png_color p = pixels[y * image.width + x];
            count += abs(p.red - p.green) + abs(p.green - p.blue) > 50;
        }
    }
    free(pixels);
    return count / (4.0 * HALF_SIDE * HALF_SIDE);
}

Test(pictures, the_camera_follows_the_car_or_a_named_body)
{
    const scratch_file file = write_scratch_file("car.png", "old", 3);
    cr_assert_eq(CAROM("run", "car", "--steps=300", "-o", file.path)->status, 0);
    cr_expect_gt(colourful_middle(file.path), 0.4);
    cr_assert_eq(CAROM("run", "billiards", "--steps=20", "--follow=ball 1", "-o", file.path)->status, 0);
    cr_expect_gt(colourful_middle(file.path), 0.8);
    cr_expect_eq(CAROM("run", "car", "--follow=driver", "-o", file.path)->status, 1);
    remove_scratch_file(&file);
}

Test(pictures, a_gif_plays_in_real_time_and_holds_only_what_moves)
{
    const scratch_file file = write_scratch_file("film.gif", "old", 3);
    cr_assert_eq(CAROM("run", "pendulum", "--steps=3", "--dt=0.03", "-o", file.path)->status, 0);
    int error = 0;
    GifFileType *const gif = DGifOpenFileName(file.path, &error);
    cr_assert(gif && DGifSlurp(gif) == GIF_OK);
    cr_assert_eq(gif->ImageCount, 3, "steps 0 and 2, and the last");

    for (int frame = 0; frame < 3; frame++) {
        GraphicsControlBlock control;
        cr_assert_eq(DGifSavedExtensionToGCB(gif, frame, &control), GIF_OK);
        cr_expect_eq(control.DelayTime, frame < 2 ? 6 : 100);
        const SavedImage *const image = &gif->SavedImages[frame];
        int drawn = 0;
        for (int i = 0; i < image->ImageDesc.Width * image->ImageDesc.Height; i++)
            drawn += image->RasterBits[i] != control.TransparentColor;
        cr_expect(frame == 0 ? drawn == gif->SWidth * gif->SHeight : drawn > 200 && drawn < 5000, "%d", drawn);
    }
    DGifCloseFile(gif, &error);
    remove_scratch_file(&file);
}
