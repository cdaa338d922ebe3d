func.func private @older_bounds(tensor<?x2xf32, #stablehlo.type_extensions<bounds = [8, ?]>>)

func.func private @any_order() attributes {a = #stablehlo.gather<index_vector_dim = 1, offset_dims = [2], start_index_map = []>}

func.func private @gap() attributes {a = #stablehlo.conv<[b, ?, f]x[i, o]->[f, b]>}

func.func private @raw() attributes {
  a = #stablehlo.conv<raw input_feature_dimension = 1, kernel_input_feature_dimension = 1, output_feature_dimension = 1>,
  b = #stablehlo.conv<raw input_batch_dimension = -1, input_spatial_dimensions = [9000000000]>
}
