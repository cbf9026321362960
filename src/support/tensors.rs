//! Reads a safetensors file one tensor at a time, so that the whole of it is never in memory.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, bail};
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

const MAX_INDEX_BYTES: u64 = 1 << 20;

pub struct TensorFile {
    file: File,
    pub index: Metadata,
    data_start: u64,
}

impl TensorFile {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut file = File::open(path)?;
            let mut length = [0; 8];
            file.read_exact(&mut length)?;
            let mut index = Vec::new();
            (&file).take(u64::from_le_bytes(length).min(MAX_INDEX_BYTES)).read_to_end(&mut index)?;
            anyhow::Ok(Self {
                index: serde_json::from_slice(&index)?,
                data_start: file.stream_position()?,
                file,
            })
        };
        open().with_context(|| format!("{} is damaged; delete it", path.display()))
    }

    /// Fills `bytes` from a tensor, starting `skipped` bytes into it.
    pub fn read_bytes(&self, tensor: &TensorInfo, skipped: usize, bytes: &mut [u8]) -> Result<()> {
        (&self.file).seek(SeekFrom::Start(self.data_start + (tensor.data_offsets.0 + skipped) as u64))?;
        Ok((&self.file).read_exact(bytes)?)
    }

    /// Fills `numbers` from a tensor, starting `skipped` numbers into it.
    pub fn read_numbers(&self, tensor: &TensorInfo, skipped: usize, numbers: &mut [f32]) -> Result<()> {
        let widen = match tensor.dtype {
            Dtype::F32 => return self.read_bytes(tensor, 4 * skipped, bytemuck::cast_slice_mut(numbers)),
            Dtype::F16 => |bits| half::f16::from_bits(bits).to_f32(),
            Dtype::BF16 => |bits| half::bf16::from_bits(bits).to_f32(),
            other => bail!("its weights are of the type {other:?}, and not floating-point numbers"),
        };
        let mut halves = vec![0u16; numbers.len()];
        self.read_bytes(tensor, 2 * skipped, bytemuck::cast_slice_mut(&mut halves))?;
        for (number, bits) in numbers.iter_mut().zip(halves) {
            *number = widen(bits);
        }
        Ok(())
    }
}
