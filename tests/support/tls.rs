//! A certificate authority of the test's own, and TLS in front of a plain server.

use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;

use super::{RUNTIME, listen};

pub struct Authority {
    pub pem: String,
    acceptor: TlsAcceptor,
}

impl Authority {
    pub fn new() -> Self {
        let mut parameters = CertificateParams::default();
        parameters.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        parameters.distinguished_name.push(DnType::CommonName, "Test authority");
        let issuer = CertifiedIssuer::self_signed(parameters, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let certificate =
            CertificateParams::new(["localhost".to_owned()]).unwrap().signed_by(&key, &issuer).unwrap();
        let config = rustls::ServerConfig::builder_with_provider(Arc::new(antenne::support::net::crypto()))
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![certificate.der().clone()], key.serialize_der().try_into().unwrap());
        Self { pem: issuer.pem(), acceptor: Arc::new(config.unwrap()).into() }
    }

    /// The address of a TLS front for the server on `port`.
    pub fn front(&self, port: u16) -> String {
        let ((listener, front), acceptor) = (listen(), self.acceptor.clone());
        RUNTIME.spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                let accepting = acceptor.accept(socket);
                tokio::spawn(async move {
                    tokio::io::copy_bidirectional(
                        &mut accepting.await?,
                        &mut TcpStream::connect(("127.0.0.1", port)).await?,
                    )
                    .await
                });
            }
        });
        format!("localhost:{front}")
    }
}
