/* Trajectories as RFC 4180 CSV: a row for each body that is not static, at each step. */
#include "export/export.h"

#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* Past ASCII, these first bytes of UTF-8 cover the signs of currencies, the true minus, and full-width forms. */
static bool starts_with_a_letter(const char *name)
{
    return (unsigned char)*name > 0x7F ? !strchr("\xC2\xE2\xEF", *name) : isalpha((unsigned char)*name);
}

/* Such as "May 4" or "sept2", but not "Marble 4". */
static bool looks_like_a_date(const char *name)
{
    static const char *const months[] = {"january", "february", "march",     "april",   "may",      "june",
                                         "july",    "august",   "september", "october", "november", "december"};
    size_t letters = 0;
    while (isalpha((unsigned char)name[letters])) letters++;
    for (size_t i = 0; letters >= 3 && i < sizeof months / sizeof *months; i++)
        if (strncasecmp(name, months[i], letters) == 0) return strpbrk(name, "0123456789") != NULL;
    return false;
}

/* Quotes do not stop a spreadsheet from reading "=A1" as a formula, or "007" as a number. An apostrophe does. */
static void write_name(const char *name, FILE *out)
{
    const bool is_safe = starts_with_a_letter(name) && !looks_like_a_date(name) && strcasecmp(name, "true") != 0 &&
                         strcasecmp(name, "false") != 0;
    fputs(*name && !is_safe ? "\"'" : "\"", out);
    for (; *name; name++) {
        if (*name == '"') fputc('"', out);
        fputc(*name, out);
    }
    fputc('"', out);
}

static void write_vec3(carom_vec3 v, FILE *out)
{
    fprintf(out, ",%.*g,%.*g,%.*g", FLT_DECIMAL_DIG, v.x, FLT_DECIMAL_DIG, v.y, FLT_DECIMAL_DIG, v.z);
}

static void write_row(const export_job *job, size_t index, const carom_body_def *now)
{
    FILE *const out = job->file.stream;
    const scene_body *const body = &job->scene->bodies[index];
    const carom_pos p = now->position;
    const carom_quat q = now->rotation;
    fprintf(out, "%" PRIu32 ",%.7g,%zu,", job->step, job->step * (double)job->dt, index);
    if (body->node != SCENE_NO_NODE) fprintf(out, "%" PRId64, body->node);
    fputc(',', out);
    write_name(body->name, out);
    fprintf(out, ",%.*g,%.*g,%.*g", DBL_DECIMAL_DIG, p.x, DBL_DECIMAL_DIG, p.y, DBL_DECIMAL_DIG, p.z);
    write_vec3((carom_vec3){q.x, q.y, q.z}, out);
    fprintf(out, ",%.*g", FLT_DECIMAL_DIG, q.w);
    write_vec3(now->linear_velocity, out);
    write_vec3(now->angular_velocity, out);
    fputs("\r\n", out);
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text <= 0x7F) text++;
    return *text == '\0';
}

/* Excel reads UTF-8 only after a byte-order mark, which trips simpler readers. So only a file that needs one has one.
 */
static void begin(export_job *job)
{
    bool all_ascii = true;
    for (size_t i = 0; i < job->scene->body_count; i++) all_ascii &= is_ascii(job->scene->bodies[i].name);
    fputs(all_ascii ? "" : "\xEF\xBB\xBF", job->file.stream);
    fputs("step,time,body,node,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\r\n", job->file.stream);
}

static void step(export_job *job)
{
    scene *const s = job->scene;
    for (size_t i = 0; i < s->body_count; i++) {
        carom_body_def now = carom_body_def_default();
        if (!scene_require(s, carom_body_get_def(s->world, s->bodies[i].id, &now))) return;
        if (now.motion != CAROM_STATIC) write_row(job, i, &now);
    }
}

const export_writer export_csv = {.begin = begin, .step = step};
