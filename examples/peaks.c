/* Finds the peak of each of three heat maps through the C interface. After `blasbuild/run build`:
 *
 *   cc -std=c99 -Iinclude examples/peaks.c -Lblasbuild/cpu -lnd4jcpu -o /tmp/peaks
 *   LD_LIBRARY_PATH=blasbuild/cpu /tmp/peaks
 */
#include <nd4j/native_ops.h>
#include <stdio.h>

enum { HEIGHT = 4, WIDTH = 5, MAPS = 3 };

int main(void) {
  float maps[HEIGHT][WIDTH][MAPS] = {{{0}}};
  maps[1][2][0] = 7;
  maps[3][0][1] = 2;
  maps[0][4][2] = 5;

  const int64_t shape[] = {HEIGHT, WIDTH, MAPS};
  const int32_t axes[] = {0, 1};
  int64_t maps_info[ND4J_MAX_SHAPE_INFO_LENGTH];
  int64_t peaks_info[ND4J_MAX_SHAPE_INFO_LENGTH];
  int64_t peaks[MAPS];
  int32_t argmax = 0;

  /* Each call returns ND4J_OK, which is 0, or a status with a message. */
  if (nd4j_find_op("argmax", &argmax) ||
      nd4j_shape_info_contiguous(ND4J_FLOAT32, 3, shape, ND4J_ORDER_C, maps_info) ||
      nd4j_infer_index_reduce(NULL, argmax, maps_info, axes, 2, NULL, peaks_info) ||
      nd4j_exec_index_reduce(NULL, argmax, maps, maps_info, axes, 2, NULL, peaks, peaks_info)) {
    (void)fprintf(stderr, "peaks: %s\n", nd4j_last_error());
    return 1;
  }

  /* A position counts in C order over the reduced axes. */
  for (int map = 0; map < MAPS; ++map) {
    const int position = (int)peaks[map];
    printf("map %d: row %d, column %d\n", map, position / WIDTH, position % WIDTH);
  }
  return 0;
}
