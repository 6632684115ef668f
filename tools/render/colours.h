/* Colours are 0xRRGGBB. */
#ifndef CAROM_RENDER_COLOURS_H
#define CAROM_RENDER_COLOURS_H

#include <stdint.h>

enum {
    COLOUR_BACKGROUND = 0x1B2230,
    COLOUR_SKY = 0xBFE0F5,
    COLOUR_STATIC = 0x7F8CA0,
    COLOUR_KINEMATIC = 0xEDE6D6,
    COLOUR_JOINT = COLOUR_KINEMATIC,
    COLOUR_SENSOR = 0x4DBB6C,
    COLOUR_CONTACT = 0xFF3060,
    COLOUR_BOUNDS = 0x58E0C0,
    COLOUR_FLUID = 0x2C7CCB,
    COLOUR_TYRE = 0x3A3F4A,
    BODY_COLOURS = 6,
};

static inline uint32_t body_colour(uint32_t index)
{
    static const uint32_t colours[BODY_COLOURS] = {0xF2B632, 0x3E8EDE, 0xE8553E, 0x4DBB6C, 0xA673DB, 0x3CC4C9};
    return colours[index % BODY_COLOURS];
}

/* Light is counted in whole steps, from black to the colour itself, and as many again from there to white. */
enum { FULL_LIGHT = 128 };

static inline uint32_t lit_colour(uint32_t colour, uint32_t light)
{
    const uint32_t flip = light > FULL_LIGHT ? 0xFFFFFF : 0, level = flip ? 2 * FULL_LIGHT - light : light;
    const uint32_t red_blue = (colour ^ flip) & 0xFF00FF, green = (colour ^ flip) & 0x00FF00;
    return (((red_blue * level / FULL_LIGHT) & 0xFF00FF) | ((green * level / FULL_LIGHT) & 0x00FF00)) ^ flip;
}

#endif
