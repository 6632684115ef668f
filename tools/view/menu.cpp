/* The menu, on Dear ImGui. Debian's build has no backend for SDL's renderer, so this file draws the triangles. It also
 * passes on the window's input tick by tick, so that a slow machine loses no click. */
#include "view/menu.h"

#include <SDL.h>
#include <algorithm>
#include <cstdio>
#include <imgui.h>
#include <new>

struct menu {
    SDL_Renderer *screen;
    SDL_Texture *font;
    const char *const *scene_names;
    size_t scene_count;
};

namespace
{

constexpr float WIDTH = 230, MARGIN = 4; /* pixels */
constexpr float MAX_GRAVITY = 30;        /* m/s^2 */
constexpr int MAX_THREADS = 16;          /* on the slider */

SDL_Texture *create_font(SDL_Renderer *screen)
{
    unsigned char *pixels;
    int width, height;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    SDL_Texture *const font =
        SDL_CreateTexture(screen, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    if (!font) return nullptr;
    SDL_UpdateTexture(font, nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(font, SDL_BLENDMODE_BLEND);
    return font;
}

void edit_step_rate(float *dt)
{
    ImGui::Text("Step rate: %.4g Hz", 1.0 / *dt);
    for (const int rate : {30, 60, 120, 240}) {
        char label[16];
        std::snprintf(label, sizeof label, "%d", rate);
        const float seconds = 1 / static_cast<float>(rate);
        if (ImGui::RadioButton(label, *dt == seconds)) *dt = seconds;
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

void edit_backend(carom_backend *chosen)
{
    ImGui::TextUnformatted("Backend");
    for (int i = CAROM_BACKEND_SCALAR; carom_backend_name(static_cast<carom_backend>(i)); i++) {
        const auto backend = static_cast<carom_backend>(i);
        if (!carom_backend_is_available(backend)) continue;
        if (ImGui::RadioButton(carom_backend_name(backend), *chosen == backend)) *chosen = backend;
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

void edit_settings(menu_settings *settings)
{
    ImGui::SliderFloat("Gravity", &settings->gravity, 0, MAX_GRAVITY, "%.2f m/s^2", ImGuiSliderFlags_NoInput);
    int threads = static_cast<int>(settings->thread_count);
    if (ImGui::SliderInt("Threads", &threads, 1, MAX_THREADS, "%d", ImGuiSliderFlags_NoInput))
        settings->thread_count = static_cast<uint32_t>(threads);
    ImGui::Checkbox("Sleep", &settings->allows_sleep);
    edit_step_rate(&settings->dt);
    edit_backend(&settings->backend);
}

void edit_scene(const menu *m, size_t *chosen)
{
    ImGui::TextUnformatted("Scene");
    if (!ImGui::BeginTable("scenes", 2)) return;
    for (size_t i = 0; i < m->scene_count; i++) {
        ImGui::TableNextColumn();
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Selectable(m->scene_names[i], i == *chosen)) *chosen = i;
        ImGui::PopID();
    }
    ImGui::EndTable();
}

void draw_command(const menu *m, const ImDrawList *list, const ImDrawCmd &command)
{
    const ImVec4 clip = command.ClipRect;
    const SDL_Rect rectangle = {static_cast<int>(clip.x), static_cast<int>(clip.y), static_cast<int>(clip.z - clip.x),
                                static_cast<int>(clip.w - clip.y)};
    if (rectangle.w <= 0 || rectangle.h <= 0) return;
    SDL_RenderSetClipRect(m->screen, &rectangle);
    const ImDrawVert *const first = list->VtxBuffer.Data;
    constexpr int stride = sizeof *first;
    SDL_RenderGeometryRaw(m->screen, m->font, &first->pos.x, stride, reinterpret_cast<const SDL_Color *>(&first->col),
                          stride, &first->uv.x, stride, list->VtxBuffer.Size, list->IdxBuffer.Data + command.IdxOffset,
                          static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
}

} // namespace

menu *menu_open(SDL_Renderer *screen, const char *const *scene_names, size_t scene_count)
{
    menu *const m = new (std::nothrow) menu{screen, nullptr, scene_names, scene_count};
    if (!m) return nullptr;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr; /* or it would leave a file in the user's folder */
    m->font = create_font(screen);
    if (m->font) return m;
    menu_close(m);
    return nullptr;
}

void menu_close(menu *m)
{
    if (!m) return;
    if (m->font) SDL_DestroyTexture(m->font);
    ImGui::DestroyContext();
    delete m;
}

bool menu_update(menu *m, menu_input input, menu_settings *settings)
{
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(static_cast<float>(input.width), static_cast<float>(input.height));
    io.MousePos = ImVec2(static_cast<float>(input.x), static_cast<float>(input.y));
    io.MouseDown[0] = input.is_button_held;
    io.MouseWheel = static_cast<float>(input.wheel);
    ImGui::NewFrame();
    ImGui::SetNextWindowPos(ImVec2(std::max(io.DisplaySize.x - WIDTH - MARGIN, 0.0f), MARGIN));
    ImGui::SetNextWindowSize(ImVec2(WIDTH, 0));
    if (ImGui::Begin("Menu", nullptr, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize)) {
        edit_settings(settings);
        ImGui::Separator();
        edit_scene(m, &settings->scene);
    }
    ImGui::End();
    ImGui::Render();
    return io.WantCaptureMouse;
}

void menu_draw(void *shown)
{
    const menu *const m = static_cast<const menu *>(shown);
    const ImDrawData *const data = ImGui::GetDrawData();
    for (int i = 0; data && i < data->CmdListsCount; i++)
        for (const ImDrawCmd &command : data->CmdLists[i]->CmdBuffer) draw_command(m, data->CmdLists[i], command);
    SDL_RenderSetClipRect(m->screen, nullptr);
}
