// What Swagger UI 5's own initializer does, for a description that is served here.
onload = () => SwaggerUIBundle({
  url: '/library.json', dom_id: '#swagger-ui', deepLinking: true, layout: 'StandaloneLayout',
  presets: [SwaggerUIBundle.presets.apis, SwaggerUIStandalonePreset], plugins: [SwaggerUIBundle.plugins.DownloadUrl],
});
