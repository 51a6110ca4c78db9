//! Matrix products, by the kernel that tract chooses for this processor.

use tract_data::internal::*;
use tract_linalg::MmmDispatch;
use tract_linalg::mmm::{AsInputValue, FusedSpec, MMMInputValue, MatMatMul, Query};

/// Places are multiplied this many at a time: few enough to stay in the cache, and a multiple of kernels' widths.
pub const BATCH: usize = 48;

/// Matrices of one size, each of which maps a place's inputs to its outputs.
pub struct Weights {
    kernel: Box<dyn MatMatMul>,
    packing: usize,
    matrices: Vec<Box<dyn MMMInputValue>>,
    inputs: usize,
    outputs: usize,
}

impl Weights {
    /// From one matrix after another, each with a row for each output.
    pub fn new(values: &[f32], outputs: usize, inputs: usize) -> TractResult<Self> {
        let mut query = Query::plain(DatumType::F32, Some(outputs), Some(inputs), Some(BATCH));
        query.allow_extractor = false;
        let (kernel, packing, _) = MmmDispatch::native().pick(&query).context("tract has no kernel for floats")?;
        let (shape, strides) = ([outputs, inputs], [inputs as isize, 1]);
        let pack = |matrix: &[f32]| {
            let view = TensorView::from_pod_bytes(DatumType::F32, bytemuck::cast_slice(matrix), &shape, &strides)?;
            kernel.packings()[packing].0.prepare_one_view(&view, 1, 0)
        };
        let matrices = values.chunks_exact(outputs * inputs).map(pack).collect::<TractResult<_>>()?;
        Ok(Self { kernel, packing, matrices, inputs, outputs })
    }

    /// Multiplies each matrix by its own equal share of `from`, place by place, into its share of `to`.
    #[expect(unsafe_code, reason = "tract's kernels have no safe entry")]
    pub fn multiply(&self, from: &[f32], to: &mut [f32]) -> TractResult<()> {
        let Self { kernel, packing, matrices, inputs, outputs } = self;
        let places = from.len() / (inputs * matrices.len());
        let (from_shape, from_strides) = ([places, *inputs], [*inputs as isize, 1]);
        let (to_shape, to_strides) = ([places, *outputs], [*outputs as isize, 1]);
        // SAFETY: this only allocates.
        let mut scratch = unsafe { kernel.allocate_scratch_space() };
        let shares = from.chunks_exact(places * inputs).zip(to.chunks_exact_mut(places * outputs));
        for (matrix, (from, to)) in matrices.iter().zip(shares) {
            let (from, to) = (bytemuck::cast_slice(from), bytemuck::cast_slice_mut(to));
            let from = TensorView::from_pod_bytes(DatumType::F32, from, &from_shape, &from_strides)?;
            let mut to = TensorViewMut::from_pod_bytes(DatumType::F32, to, &to_shape, &to_strides)?;
            let packed = kernel.packings()[*packing].1.prepare_one_view(&from, 1, 0)?;
            let (a, b) = (AsInputValue::Borrowed(&**matrix), AsInputValue::Owned(packed));
            // SAFETY: both operands are packed as this kernel asks, and `to` is a whole matrix of the product's size
            // that outlives the run.
            unsafe {
                let store = FusedSpec::Store(kernel.c_view(Some(1), Some(0)).wrap(&mut to));
                let steps = [FusedSpec::AddMatMul { a, b, packing: *packing }, store];
                kernel.run_with_scratch_space(*outputs, places, &mut *scratch, &steps)?;
            }
        }
        Ok(())
    }
}
