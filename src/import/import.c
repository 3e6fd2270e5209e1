#include "import/import.h"

#include "base/names.h"
#include "import/art-writer.h"
#include "import/readers.h"
#include "project/project-file.h"
#include "sheet/emitter.h"

enum { SNIFFED_BYTES = 16384 };

typedef gboolean (*ProjectReader)(SnugConversion *conversion, GError **error);

static const struct {
    const char *extension;
    ProjectReader read;
} projects[] = {
    {".tmproject", snug_read_texture_merger},
    {".tps", snug_read_texture_packer},
    {".ftpp", snug_read_free_tex_packer},
};

/* Where other files share a sheet's extension, a regular expression for its start tells them apart. */
static const struct {
    const char *extension, *sign;
} sheets[] = {
    {".json", "\"(frames|mc|textures)\"\\s*:"},
    {".plist", "^bplist|<key>(frames|animations)</key>"},
    {".xml", "<TextureAtlas"},
    {".tres", "AtlasTexture"},
    {".css", "url\\("},
    {".ini", "(?i)\\[BigTexture\\]"},
    {".txt", "\\n\\s*(bounds|xy):"},
    {".atlas"},
    {".tpsheet"},
    {".fnt"},
    {".snb"},
    {".blo"},
};

static gboolean
has_extension(const char *path, const char *extension)
{
    return g_ascii_strcasecmp(snug_name_extension(path), extension) == 0;
}

static ProjectReader
find_project_reader(const char *path)
{
    for (gsize i = 0; i < G_N_ELEMENTS(projects); i++)
        if (has_extension(path, projects[i].extension))
            return projects[i].read;
    return NULL;
}

static gboolean
shows_sign(const char *path, const char *sign)
{
    g_autoptr(GBytes) file = snug_map_file(path, NULL);
    if (!file || g_bytes_get_size(file) == 0)
        return FALSE;
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(file, 0, MIN(g_bytes_get_size(file), SNIFFED_BYTES));
    g_autofree char *text = g_strndup(g_bytes_get_data(start, NULL), g_bytes_get_size(start));
    return g_regex_match_simple(sign, text, G_REGEX_RAW, 0) && !snug_emitter_sniff(start);
}

SnugImportKind
snug_import_kind(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return SNUG_IMPORT_NONE;
    for (gsize i = 0; i < G_N_ELEMENTS(sheets); i++)
        if (has_extension(path, sheets[i].extension) && (!sheets[i].sign || shows_sign(path, sheets[i].sign)))
            return SNUG_IMPORT_SHEET;
    return find_project_reader(path) ? SNUG_IMPORT_PROJECT : SNUG_IMPORT_NONE;
}

char *
snug_import_folder(const char *path, const char *project_path)
{
    g_autofree char *absolute = g_canonicalize_filename(project_path ? project_path : path, NULL);
    g_autofree char *stem = snug_name_strip_extension(absolute);
    return g_strconcat(stem, "-sprites", NULL);
}

static void
account_for_page(SnugConversion *conversion, SnugArtWriter *writer, const SnugUnpacked *unpacked, guint index)
{
    const SnugPageFile *page = &unpacked->pages[index];
    SnugSize stated = snug_sheet_page(unpacked->sheet, index)->size, found = unpacked->page_sizes[index];
    snug_art_writer_protect(writer, page->path);
    snug_art_writer_protect(writer, page->alpha_path);
    if (page->path && stated.width > 0 && (stated.width != found.width || stated.height != found.height))
        snug_conversion_note(conversion, _("%s is %d×%d, but its sheet says %d×%d, so check the sprites."),
                             page->path, found.width, found.height, stated.width, stated.height);
}

static gboolean
add_sheet(SnugImport *import, SnugConversion *conversion, SnugArtWriter *writer,
          const SnugImportOptions *options, GCancellable *cancellable, GError **error)
{
    g_autoptr(SnugUnpacked) unpacked = snug_unpack(conversion->path, cancellable, error);
    if (!unpacked)
        return FALSE;
    if (unpacked->sheet->doubtful_page)
        snug_conversion_note(
            conversion, _("%s was left out, since it may be another atlas. If you need it, bring it in too."),
            unpacked->sheet->doubtful_page);
    if (!options->sprites_only)
        snug_read_unpacked(conversion, unpacked, import->folder);
    for (guint i = 0; i < unpacked->sheet->pages->len; i++)
        account_for_page(conversion, writer, unpacked, i);
    for (guint i = 0; i < unpacked->sheet->frames->len; i++) {
        snug_art_writer_add_sprite(writer, unpacked->sprites[i].file, unpacked->sprites[i].png);
        g_ptr_array_add(import->sprites, g_steal_pointer(&unpacked->sprites[i].file));
    }
    return TRUE;
}

/* A project that would not open again is of no use, however well the file was read. */
static gboolean
add_project(SnugConversion *conversion, const char *path, SnugArtWriter *writer, GError **error)
{
    conversion->project->path = path ? g_canonicalize_filename(path, NULL) : NULL;
    if (!path)
        return TRUE;
    g_autoptr(GBytes) text = snug_project_to_bytes(conversion->project, path);
    g_autoptr(SnugProject) reopened = snug_project_parse(text, conversion->project->path, error);
    if (!reopened) {
        g_prefix_error(error, "%s: ", conversion->path);
        return FALSE;
    }
    snug_art_writer_add_project(writer, conversion->project->path, text);
    return TRUE;
}

SnugImport *
snug_import(const char *path, const SnugImportOptions *options, GCancellable *cancellable, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_auto(SnugConversion) conversion;
    snug_conversion_init(&conversion, absolute);
    g_autoptr(SnugImport) import = g_new(SnugImport, 1);
    *import = (SnugImport){snug_project_ref(conversion.project), NULL, g_ptr_array_new_with_free_func(g_free),
                           g_ptr_array_ref(conversion.notes)};
    ProjectReader read_project = find_project_reader(path);
    if (!read_project)
        import->folder = options->folder ? g_canonicalize_filename(options->folder, NULL)
                                         : snug_import_folder(path, options->project_path);

    g_autofree char *saved =
        g_canonicalize_filename(options->project_path ? options->project_path : path, NULL);
    g_autofree char *project_folder = g_path_get_dirname(saved);
    g_autoptr(SnugArtWriter) writer =
        snug_art_writer_new(import->folder ? import->folder : project_folder, options->overwrite);
    snug_art_writer_protect(writer, absolute);
    gboolean is_read = read_project ? read_project(&conversion, error)
                                    : add_sheet(import, &conversion, writer, options, cancellable, error);
    if (!is_read || !add_project(&conversion, options->project_path, writer, error))
        return NULL;
    gboolean writes = import->folder || options->project_path;
    return !writes || snug_art_writer_commit(writer, cancellable, error) ? g_steal_pointer(&import) : NULL;
}

void
snug_import_free(SnugImport *import)
{
    snug_project_unref(import->project);
    g_free(import->folder);
    g_ptr_array_unref(import->sprites);
    g_ptr_array_unref(import->notes);
    g_free(import);
}
