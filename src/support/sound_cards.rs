//! Finding a sound card's output or input by its name.

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Output,
    Input,
}

impl Direction {
    pub fn names(self) -> Vec<String> {
        let mut names = Vec::from_iter(self.devices().iter().map(name_of));
        names.dedup();
        names
    }

    /// `wanted` is "default", or a device's name or part of it.
    pub fn find(self, wanted: &str) -> Result<cpal::Device> {
        if wanted.eq_ignore_ascii_case("default") {
            return match self {
                Self::Output => {
                    system_host().default_output_device().context("this machine has no sound card")
                }
                Self::Input => input_host().default_input_device().context("this machine has no microphone"),
            };
        }
        let wanted = wanted.to_lowercase();
        let devices = self.devices();
        let exact = |device: &&cpal::Device| {
            name_of(device).to_lowercase() == wanted
                || device.id().is_ok_and(|id| id.to_string().to_lowercase().ends_with(&format!(":{wanted}")))
        };
        let found = devices
            .iter()
            .find(exact)
            .or(devices.iter().find(|device| name_of(device).to_lowercase().contains(&wanted)));
        found
            .cloned()
            .with_context(|| format!("no device is named like {wanted:?}; `antenne doctor` lists them"))
    }

    fn devices(self) -> Vec<cpal::Device> {
        match self {
            Self::Output => system_host().output_devices().into_iter().flatten().collect(),
            Self::Input => input_host().input_devices().into_iter().flatten().collect(),
        }
    }
}

pub fn name_of(device: &cpal::Device) -> String {
    device.description().map(|description| description.name().to_owned()).unwrap_or_default()
}

/// On Linux this is the sound server, if there is one. It knows the microphones by their real names, and recording
/// from it through ALSA would take half a core.
fn input_host() -> cpal::Host {
    quieten_alsa();
    cpal::default_host()
}

/// On Linux this is ALSA, whose names `audio.output` is written in.
fn system_host() -> cpal::Host {
    quieten_alsa();
    #[cfg(target_os = "linux")]
    if let Ok(alsa) = cpal::host_from_id(cpal::HostId::Alsa) {
        return alsa;
    }
    cpal::default_host()
}

/// ALSA prints a dozen lines of its own for each card that it cannot find.
fn quieten_alsa() {
    #[cfg(target_os = "linux")]
    let _kept_by_the_thread = alsa::Output::local_error_handler();
}
