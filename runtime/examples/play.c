/* Plays a pack, and prints its objects at one time as `emberline sample` does.
 * Usage: emberline-play FOLDER --time SECONDS [--seed N] */
#include <emberline.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Bytes {
    char* data;
    size_t size;
} Bytes;

static Bytes readFile(const char* folder, const char* name) {
    char path[4096];
    // NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.*): glibc has no snprintf_s.
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE* file = fopen(path, "rb");
    const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    Bytes bytes = {size < 0 ? NULL : malloc((size_t)size + 1), (size_t)size};
    if (!bytes.data || fseek(file, 0, SEEK_SET) != 0 ||
        fread(bytes.data, 1, bytes.size, file) != bytes.size) {
        perror(path);
        exit(1);
    }
    fclose(file);
    return bytes;
}

static void printString(const char* text) {
    putchar('"');
    for (; *text; ++text) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            printf("\\u%04x", (unsigned)*text);
        else
            putchar(*text);
    }
    putchar('"');
}

/* With the fewest digits that read back as the same float, or the same double. */
static void printNumber(double number, bool isFloat) {
    char text[32] = "null";
    for (int digits = isFloat ? 6 : 15; digits <= 17 && isfinite(number); ++digits) {
        // NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.*): glibc has no snprintf_s.
        snprintf(text, sizeof text, "%.*g", digits, number + 0.0);
        if ((isFloat ? strtof(text, NULL) : strtod(text, NULL)) == number)
            break;
    }
    fputs(text, stdout);
}

static void printVector(const char* name, const double* numbers, int count, bool isFloat) {
    printf(",\"%s\":", name);
    for (int i = 0; i < count; ++i) {
        putchar(i == 0 ? '[' : ',');
        printNumber(numbers[i], isFloat);
    }
    putchar(']');
}

static void printParticle(const EmberObject* object, size_t index) {
    double position[3];
    double velocity[3];
    bool isFar = false;
    for (size_t axis = 0; axis < 3; ++axis) {
        const double remainder =
            object->positionRemainders ? object->positionRemainders[3 * index + axis] : 0;
        position[axis] = object->positions[3 * index + axis] + remainder;
        velocity[axis] = object->velocities[3 * index + axis];
        isFar = isFar || remainder != 0;
    }
    printf("%s{\"id\":%" PRIu64, index == 0 ? "" : ",", object->ids[index]);
    printVector("position", position, 3, !isFar);
    printVector("velocity", velocity, 3, true);
    fputs(",\"age\":", stdout);
    printNumber(object->ages[index], true);
    putchar('}');
}

static void printObject(const EmberObject* object) {
    printString(object->id);
    fputs(":{\"kind\":", stdout);
    printString(object->kind);
    printVector("position", object->position, 3, false);
    printVector("orientation", object->orientation, 4, false);
    printVector("scale", object->scale, 3, false);
    if (object->itemName) {
        printf(",\"count\":%zu,\"%s\":[", object->count, object->itemName);
        for (size_t i = 0; i < object->count; ++i)
            printParticle(object, i);
        putchar(']');
    }
    putchar('}');
}

static int play(const char* folder, double time, uint32_t seed) {
    const Bytes json = readFile(folder, "effect.json");
    const Bytes data = readFile(folder, "effect.bin");
    EmberContext* context = NULL;
    EmberEffect* effect = NULL;
    EmberInstance* instance = NULL;
    const EmberObject* objects = NULL;
    size_t count = 0;

    const bool failed =
        emberContextCreate(NULL, &context) ||
        emberEffectLoad(context, json.data, json.size, data.data, data.size, &effect) ||
        emberInstanceCreate(effect, seed, 0, &instance) || emberInstanceSeek(instance, time) ||
        emberInstanceObjects(instance, &objects, &count);
    if (failed) {
        fprintf(stderr, "%s/effect.json: %s\n", folder,
                context ? emberContextError(context) : "out of memory");
    } else {
        fputs("{\"time\":", stdout);
        printNumber(emberInstanceTime(instance), false);
        fputs(",\"objects\":{", stdout);
        for (size_t i = 0; i < count; ++i) {
            fputs(i == 0 ? "" : ",", stdout);
            printObject(&objects[i]);
        }
        puts("}}");
    }

    emberInstanceDestroy(instance);
    emberEffectDestroy(effect);
    emberContextDestroy(context);
    free(json.data);
    free(data.data);
    return failed || fflush(stdout) != 0;
}

/* NaN unless all of the text is a number. */
static double parseNumber(const char* text) {
    char* end = NULL;
    const double number = strtod(text, &end);
    return end == text || *end ? NAN : number;
}

int main(int count, char** arguments) {
    const char* folder = NULL;
    double time = NAN;
    double seed = 0;
    bool isValid = true;
    for (int i = 1; i < count; ++i) {
        if (strcmp(arguments[i], "--time") == 0 && i + 1 < count)
            time = parseNumber(arguments[++i]);
        else if (strcmp(arguments[i], "--seed") == 0 && i + 1 < count)
            seed = parseNumber(arguments[++i]);
        else if (!folder)
            folder = arguments[i];
        else
            isValid = false;
    }
    if (!isValid || !folder || isnan(time) || !(seed >= 0 && seed <= UINT32_MAX)) {
        fputs("usage: emberline-play FOLDER --time SECONDS [--seed N]\n", stderr);
        return 2;
    }
    return play(folder, time, (uint32_t)seed);
}
