//! Model files from Hugging Face, kept in its standard cache so that other programs share them.
//!
//! A file gets its final name only once it is whole and its checksum holds, so a half-written one is never loaded.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use reqwest::{StatusCode, header};
use sha2::{Digest, Sha256};

use super::backoff::Backoff;
use super::{downloads, net, secrets};

const TRIES: usize = 4;
const STALL: Duration = Duration::from_secs(60);

#[derive(Debug, thiserror::Error)]
#[error("the hub has no such file, or refuses it ({0})")]
pub struct Refused(pub StatusCode);

#[derive(Clone, Debug)]
pub struct Hub {
    pub endpoint: String,
    pub cache: PathBuf,
    pub offline: bool,
}

struct Listing {
    commit: String,
    /// For a large file, this is its SHA-256.
    etag: Option<String>,
}

impl Hub {
    pub fn from_env() -> Self {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let user_cache = variable("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .or(dirs::home_dir().map(|home| home.join(".cache")));
        let home = variable("HF_HOME")
            .map_or(user_cache.unwrap_or_else(std::env::temp_dir).join("huggingface"), PathBuf::from);
        Self {
            endpoint: variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned()),
            cache: variable("HF_HUB_CACHE").map_or(home.join("hub"), PathBuf::from),
            offline: variable("HF_HUB_OFFLINE")
                .is_some_and(|value| value != "0" && !value.eq_ignore_ascii_case("false")),
        }
    }

    /// Where files that we derive from models go: the standard `assets` folder, beside the cache.
    pub fn assets(&self) -> PathBuf {
        self.cache.with_file_name("assets").join("antenne")
    }

    pub fn cached(&self, repo: &str, file: &str) -> Option<PathBuf> {
        let snapshots = fs::read_dir(self.folder(repo).join("snapshots")).ok()?;
        snapshots.flatten().map(|snapshot| snapshot.path().join(file)).find(|path| path.is_file())
    }

    pub async fn fetch(&self, repo: &str, file: &str) -> Result<PathBuf> {
        if let Some(path) = self.cached(repo, file) {
            return Ok(path);
        }
        if self.offline {
            bail!("{repo}/{file} is not downloaded yet, and HF_HUB_OFFLINE is set; unset it once");
        }
        self.download(repo, file).await.with_context(|| format!("cannot download {repo}/{file}"))
    }

    fn folder(&self, repo: &str) -> PathBuf {
        self.cache.join(format!("models--{}", repo.replace('/', "--")))
    }

    async fn download(&self, repo: &str, file: &str) -> Result<PathBuf> {
        let url = format!("{}/{repo}/resolve/main/{file}", self.endpoint.trim_end_matches('/'));
        let Listing { commit, etag } = list(&url).await?;
        let folder = self.folder(repo);
        let blob = folder.join("blobs").join(etag.clone().unwrap_or_else(|| file.replace('/', "--")));
        let path = folder.join("snapshots").join(&commit).join(file);
        for needed in [&folder.join("blobs"), &folder.join("refs"), super::files::folder_of(&path)] {
            fs::create_dir_all(needed).with_context(|| {
                format!("cannot create {}; set HF_HOME to a writable folder", needed.display())
            })?;
        }
        // Another antenne may be fetching the same file.
        let lock = File::create(blob.with_added_extension("lock"))?;
        while matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        if !path.is_file() {
            if !blob.is_file() {
                transfer(&url, &label(repo, file), &blob, etag.as_deref()).await?;
            }
            link(&blob, &path)?;
            fs::write(folder.join("refs/main"), commit)?;
        }
        Ok(path)
    }
}

/// What a download is called: the file's name, or the repository's if the file is only named "model".
fn label(repo: &str, file: &str) -> String {
    let last = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
    if last(file).starts_with("model.") { last(repo) } else { last(file) }
}

fn authorised(request: reqwest::RequestBuilder) -> reqwest::RequestBuilder {
    match secrets::key("HF_TOKEN") {
        Some(token) => request.bearer_auth(token),
        None => request,
    }
}

fn unreachable(error: reqwest::Error) -> anyhow::Error {
    anyhow!("{}; check the internet connection", net::root_cause(&error))
}

async fn list(url: &str) -> Result<Listing> {
    let client = net::client().redirect(reqwest::redirect::Policy::none()).timeout(STALL).build()?;
    let response = authorised(client.head(url)).send().await.map_err(unreachable)?;
    if matches!(response.status().as_u16(), 401 | 403 | 404) {
        return Err(Refused(response.status()).into());
    }
    // These become file names, so they are taken only if they look like the hashes they should be.
    let hash = |name: &str| {
        let value = response.headers().get(name)?.to_str().ok()?.trim_start_matches("W/").trim_matches('"');
        (!value.is_empty() && value.chars().all(|c| c.is_ascii_alphanumeric())).then(|| value.to_owned())
    };
    Ok(Listing {
        commit: hash("x-repo-commit").unwrap_or_else(|| "main".to_owned()),
        etag: hash("x-linked-etag").or(hash("etag")),
    })
}

async fn transfer(url: &str, name: &str, blob: &Path, etag: Option<&str>) -> Result<()> {
    let partial = blob.with_added_extension("incomplete");
    // With no etag, nothing says that an earlier part belongs to the same file.
    let mut file =
        File::options().create(true).read(true).write(true).truncate(etag.is_none()).open(&partial)?;
    let client = net::client().read_timeout(STALL).build()?;
    let mut backoff = Backoff::new(Duration::from_millis(500), Duration::from_secs(5));
    let mut tries_left = TRIES;
    loop {
        let had = file.metadata()?.len();
        let outcome = match resume(&client, url, name, &mut file).await {
            Ok(()) => verify(&file, etag).await,
            failed => failed,
        };
        let progressed = file.metadata()?.len() > had + (1 << 20);
        tries_left -= usize::from(!progressed);
        match outcome {
            Ok(()) => break,
            Err(error) if tries_left == 0 || error.is::<Refused>() || error.is::<io::Error>() => {
                return Err(error);
            }
            Err(error) => tracing::warn!("the download of {name} broke off ({error}); trying again"),
        }
        tokio::time::sleep(backoff.next_wait()).await;
    }
    file.sync_all()?;
    drop(file);
    Ok(fs::rename(partial, blob)?)
}

async fn resume(client: &reqwest::Client, url: &str, name: &str, file: &mut File) -> Result<()> {
    let had = file.metadata()?.len();
    let request = authorised(client.get(url));
    let request = if had > 0 { request.header(header::RANGE, format!("bytes={had}-")) } else { request };
    let mut response = request.send().await.map_err(unreachable)?;
    let start = match response.status() {
        StatusCode::PARTIAL_CONTENT => had,
        StatusCode::OK => 0,
        StatusCode::RANGE_NOT_SATISFIABLE => {
            file.set_len(0)?;
            bail!("the part already here does not fit");
        }
        status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN | StatusCode::NOT_FOUND) => {
            return Err(Refused(status).into());
        }
        status => bail!("the hub answered {status}"),
    };
    file.set_len(start)?;
    file.seek(io::SeekFrom::End(0))?;
    let total = start + response.content_length().unwrap_or_default();
    if total > 1 << 20 {
        tracing::info!("downloading {name} ({} MB, once)", total.div_ceil(1_000_000));
    }
    let bar = downloads::begin(name.to_owned(), start, total);
    while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
        file.write_all(&chunk)?;
        bar.inc(chunk.len() as u64);
    }
    Ok(())
}

async fn verify(file: &File, etag: Option<&str>) -> Result<()> {
    let Some(expected) = etag.filter(|etag| etag.len() == 64) else { return Ok(()) };
    let mut reader = file.try_clone()?;
    let digest = tokio::task::spawn_blocking(move || -> io::Result<String> {
        let mut hasher = Sha256::new();
        reader.rewind()?;
        io::copy(&mut reader, &mut hasher)?;
        Ok(format!("{:x}", hasher.finalize()))
    });
    if digest.await?? != expected {
        file.set_len(0)?;
        bail!("its checksum is wrong");
    }
    Ok(())
}

fn link(blob: &Path, path: &Path) -> io::Result<()> {
    let _dangling = fs::remove_file(path);
    fs::hard_link(blob, path).or_else(|_| fs::rename(blob, path))
}
