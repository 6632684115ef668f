/* Worlds that sleep, and a diary of their events which checks that each beginning has one end. */
#ifndef CAROM_TESTS_KIT_DIARY_H
#define CAROM_TESTS_KIT_DIARY_H

#include "kit/world.h"

enum { EVENT_KINDS = CAROM_EVENT_BODY_RAN_AWAY + 1, MOST_OPEN = 1024, MOST_IMPACTS_KEPT = 32 };
enum { ALL_EVENTS = CAROM_COLLIDER_CONTACT_EVENTS | CAROM_COLLIDER_IMPACT_EVENTS };

typedef struct open_touch {
    uint64_t a, b;
    bool is_sensor;
} open_touch;

typedef struct diary {
    carom_world *world;
    int count[EVENT_KINDS];
    carom_event last[EVENT_KINDS];
    carom_event impacts[MOST_IMPACTS_KEPT]; /* the first ones */
    open_touch open[MOST_OPEN];
    int open_count;
    uint64_t hash; /* of every event so far */
} diary;

#define TOLD(book, kind) ((book).count[CAROM_EVENT_##kind])
#define LAST(book, kind) ((book).last[CAROM_EVENT_##kind])

/* Gravity is g along -y. */
carom_world *sleepy_world(double g);
/* Takes down the last step's events. */
void take_down(diary *book);
/* Steps the diary's world, and takes down each step. */
void live(diary *book, int steps);

/* Gives the body's collider these CAROM_COLLIDER_ flags. */
body flagged(body b, uint32_t flags);
carom_collider_def def_of_collider(body b);
bool is_asleep(body b);
/* Steps until every dynamic body sleeps, and returns how long that took; infinity if longer than `most` seconds. */
double time_to_sleep(carom_world *world, double most);
void set_velocity(body b, vec linear, vec angular);
void put(body b, vec at);

#endif
